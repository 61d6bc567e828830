// What the parent said, with each finding marked in their own words.

import { card, html } from "../dom.js";
import { pieces } from "../spans.js";
import { STATUS, cssClass } from "../words.js";

const ACTION = { ACTION_FINISH: "提前结束" };

function marked(turn) {
  // The rules also note everyday words, such as 哭. Only a sign that raised an alarm is marked as one.
  const raised = new Set(turn.triage.alarms.map(({ rule }) => rule.replace(/\?$/, "")));
  const signs = turn.signs.filter(({ name, status }) => raised.has(name) || status === "STATUS_ABSENT");
  const spans = [...signs.map((sign) => ({ ...sign, name: "危险信号相关", isSign: true })), ...turn.findings];
  return pieces(turn.text, spans).map(({ text, spans: covering }) => {
    if (covering.length === 0) return text;
    const [{ status, isSign }] = covering;
    const tone = isSign && status === "STATUS_PRESENT" ? "sign" : cssClass(status);
    const title = covering.map((span) => `${span.name}：${STATUS[span.status]}`).join("；");
    return html("mark", { class: tone, title }, text);
  });
}

function exchange(turn, question) {
  // Turns stored by the first release have no `said`.
  const tapped = turn.said || question?.options.find(({ status }) => status === turn.option)?.label || STATUS[turn.option] || ACTION[turn.action];
  const remark = (turn.undone && "已撤回") || (turn.correction && "更正");
  const asked = question ? question.title || question.text : turn.number === 1 ? "开场" : "补充";
  return html(
    "li",
    { class: turn.undone && "undone", "data-turn": turn.number },
    html("p", { class: "asked" }, asked, remark && html("em", {}, remark)),
    html("p", { class: turn.text ? "words typed" : "words" }, turn.text ? marked(turn) : tapped || "（挂号信息）"),
    turn.sideAnswer && html("p", { class: "muted" }, turn.sideAnswer.text ? "已给出参考回答" : "家长的提问尚待解答"),
  );
}

/** Every exchange. Those taken back stay, struck through, because a doctor may want to ask again. */
export function transcript({ turns }) {
  const key = Object.entries(STATUS).map(([status, label]) => html("mark", { class: cssClass(status) }, label));
  return card(
    "家长原话",
    { id: "transcript" },
    html("p", { class: "key muted" }, key, html("mark", { class: "sign" }, "危险信号")),
    html("ol", {}, turns.map((turn, index) => !turn.undoes && exchange(turn, turns[index - 1]?.question))),
  );
}

/** Point out some turns of the transcript that is inside `place`. */
export function showTurns(place, numbers) {
  for (const item of place.querySelectorAll("li")) item.classList.toggle("source", numbers.includes(Number(item.dataset.turn)));
  place.querySelector(".source")?.scrollIntoView({ block: "nearest" });
}
