// The chat bubbles.

import { button, html } from "../dom.js";
import { said } from "../words.js";
import { isEmergency } from "./outcome.js";
import { readBack } from "./question.js";

const BULLET = "· ";

function paragraph(line) {
  return line.startsWith(BULLET) ? html("p", { class: "item" }, line.slice(BULLET.length)) : html("p", {}, line);
}

const speaker = (name) => html("span", { class: "visually-hidden" }, name);
const fromParent = (text) => html("li", { class: "bubble from-parent" }, speaker("您："), html("p", {}, text));
const fromClinic = (text) =>
  text && html("li", { class: "bubble from-clinic" }, speaker("助手："), text.split("\n").map(paragraph));

function sideAnswer({ notice, question, text, source, offeredQuestions }, ask) {
  const offer = (offered) => (ask ? button({ onclick: () => ask(offered) }, offered) : html("p", {}, offered));
  return html(
    "li",
    { class: "card side-answer" },
    html("p", { class: "caution" }, notice),
    text && question && html("h3", {}, question),
    text && html("div", { class: "text", tabindex: 0 }, text),
    source && html("p", { class: "muted" }, `来源：${source}`),
    offeredQuestions.map(offer),
  );
}

function asked({ title, text, readBack: sections }, isOpen) {
  const understood = isOpen && sections.length > 0 && html("li", { class: "card" }, readBack(sections));
  return [understood, fromClinic(title || text)];
}

// Here the red panel and the closing card say their own parts of a reply.
function reply(turn, isLast, ask) {
  if (isEmergency(turn)) return fromClinic("发现危险信号，不用再回答问题，请先让医生看孩子。");
  return [
    fromClinic(turn.advice),
    turn.sideAnswer && sideAnswer(turn.sideAnswer, isLast && ask),
    fromClinic(turn.remark),
    turn.question && asked(turn.question, isLast),
  ];
}

/** The turns that stand: undone ones, and the undoing of them, are left out. */
export const standing = (interview) => interview.turns.filter((turn) => !turn.undone && !turn.undoes);

/** The conversation so far. `ask` sends an offered question that the parent picks. */
export function messages(interview, ask) {
  return standing(interview).map((turn, index, turns) => {
    const words = turn.said || said(turn, turns[index - 1]?.question);
    return [words && fromParent(words), reply(turn, index === turns.length - 1, ask)];
  });
}

/** The messages on their way, or held up. */
export function outgoing(waiting, heldUp) {
  const bubbles = waiting.map((item) => fromParent(item.said));
  for (const bubble of bubbles) bubble.classList.add("unanswered");
  if (heldUp) return [bubbles, html("li", { class: "undelivered" }, "还未送达，会自动重发")];
  const dots = [html("span"), html("span"), html("span")];
  return [bubbles, html("li", { class: "bubble from-clinic typing", "aria-hidden": "true" }, dots)];
}
