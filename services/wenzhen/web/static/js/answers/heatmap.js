// The matcher's attention, as shading on the two texts. They wrap like any text, so it fits every screen.

import { button, html } from "../dom.js";

/** Draw an ExplainResponse. Choosing a token of the question shades the answer by that token alone. */
export function heatMap({ questionTokens, answerTokens, attention, truncated }) {
  const rows = questionTokens.map((_, row) => attention.slice(row * answerTokens.length, (row + 1) * answerTokens.length));
  const low = attention.reduce((a, b) => Math.min(a, b));
  const high = attention.reduce((a, b) => Math.max(a, b));
  const strongest = answerTokens.map((_, column) => Math.max(...rows.map((row) => row[column])));

  function shade(element, weight) {
    element.style.setProperty("--heat", ((weight - low) / (high - low || 1)) ** 2);
    element.title = weight.toFixed(2);
    return element;
  }

  const given = answerTokens.map((token, column) => shade(html("span", {}, token), strongest[column]));
  const asked = questionTokens.map((token, row) =>
    shade(button({ "aria-pressed": "false", onclick: () => choose(row) }, token), Math.max(...rows[row])),
  );

  function choose(row) {
    const chosen = asked[row].getAttribute("aria-pressed") === "true" ? -1 : row;
    asked.forEach((token, index) => token.setAttribute("aria-pressed", String(index === chosen)));
    given.forEach((token, column) => shade(token, (rows[chosen] ?? strongest)[column]));
  }

  return html(
    "figure",
    { class: "heat-map" },
    html(
      "figcaption",
      { class: "muted" },
      "颜色越深，模型认为关联越强。点问题中的一个字，只看它与回答的关联。",
      truncated && "文字过长，模型只读了开头。",
    ),
    html("p", { class: "asked", role: "group", "aria-label": "问题" }, asked),
    html("p", { class: "given", role: "group", "aria-label": "回答" }, given),
  );
}
