// The ranked conditions, with the evidence for and against each.

import { bar, button, card, html } from "../dom.js";
import { STATUS, percent } from "../words.js";

// A condition's own finding supports it even if it raises it by less than this, and then has no figure.
const SMALLEST_CHANGE = 0.005;
const MOST_REASONS = 4; // on each side, as in the note

function side(title, tone, contributions) {
  const items = contributions
    .slice(0, MOST_REASONS)
    .map(({ symptom, status, change }) => {
      const [sign, size] = tone === "for" ? ["+", change] : ["−", -change];
      const points = size >= SMALLEST_CHANGE ? `${sign}${Math.round(size * 100)}` : "";
      return html("li", {}, html("span", {}, symptom, html("small", {}, STATUS[status])), html("b", {}, points));
    });
  return html("div", { class: tone }, html("h4", {}, title), items.length ? html("ul", {}, items) : html("p", { class: "muted" }, "无"));
}

function condition({ name, icd10, probability, basis, notToBeMissed }, rank, evidence, adopt) {
  const marks = [notToBeMissed && html("span", { class: "tag soon" }, "需排除"), basis === "BASIS_TABLE" && html("sup", { title: "只依据知识表，没有病例数据" }, "＊")];
  const line = [html("span", {}, html("span", { class: "name" }, name), marks), bar(probability), html("b", {}, percent(probability))];
  const reasons = evidence && html("div", { class: "evidence" }, side("支持", "for", evidence.supporting), side("不支持", "against", evidence.opposing));
  return html(
    "div",
    { class: `condition series-${rank}` },
    reasons ? html("details", {}, html("summary", { class: "likelihood" }, line), reasons) : html("div", { class: "likelihood" }, line),
    button({ class: "quiet", "aria-label": `采用${name}`, onclick: () => adopt({ name, icd10 }) }, "采用"),
  );
}

/** `ranking` is the note's. `explanation` is an ExplainInterviewResponse, or undefined until there is one. */
export function conditions(interview, ranking, explanation, adopt) {
  const title = "可能的疾病";
  if (ranking.length === 0) {
    const reasons = {
      STOP_REASON_DANGER_SIGN: "出现危险信号，未做排序。请先接诊。",
      STOP_REASON_OUT_OF_SCOPE: "模型涵盖的病种不能解释现有表现，未做排序。这不代表病情轻。",
    };
    return card(title, {}, html("p", { class: "muted" }, reasons[interview.result?.stopReason] ?? "还没有排序。"));
  }
  const evidenceFor = (name) => explanation?.conditions.find((each) => each.condition === name);
  const onlyDangers = ranking.every((each) => each.notToBeMissed) && ranking.reduce((sum, each) => sum + each.probability, 0) < 0.5;
  return card(
    title,
    { id: "conditions" },
    onlyDangers && html("p", { class: "muted" }, "常见病不能解释现有表现，只列出需排除的。也须考虑模型未涵盖的疾病。"),
    ranking.map((each, rank) => condition(each, rank, evidenceFor(each.name), adopt)),
    html(
      "p",
      { class: "muted footnote" },
      `模型（${interview.pack} 第 ${interview.packVersion} 版）的估计，不是诊断。`,
      explanation && "点开一项可看依据，数字是概率升降的百分点。",
      ranking.some(({ basis }) => basis === "BASIS_TABLE") && "带＊的只依据知识表。",
    ),
  );
}
