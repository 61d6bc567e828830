// The parent's side: draws the chat, and turns taps and typing into messages.

import { confirmed } from "../dialogs.js";
import { button, byId, fill } from "../dom.js";
import { showProblem } from "../problems.js";
import * as families from "./families.js";
import { messages, outgoing, standing } from "./messages.js";
import { ending, isEmergency, warning } from "./outcome.js";
import * as question from "./question.js";

export { acceptInvitation } from "./families.js";

// A reply can arrive between the two halves of a double tap. The second must not answer the next question.
const DOUBLE_TAP_MS = 450;
const RETRY_PAUSES_MS = [400, 1000, 2000, 4000, 8000, 15_000];
const IDLE_CHECK_MS = 10_000;
const COMMON_COMPLAINTS = ["发烧", "咳嗽", "流鼻涕", "嗓子疼", "呕吐", "拉肚子", "肚子疼", "起疹子"];
const IF_URGENT = "孩子情况紧急时，请立即告诉医护人员或拨打 120。";
const VISIT_TAKEN = "这次就诊已有问诊记录，请联系工作人员。";

const sending = new WeakSet(); // chats with a call in flight
let failures = 0;
let retrying; // the timer of the next attempt
let settling; // the timer that runs out when the buttons work again

const { current } = families;
const box = byId("message");

function drawProgress({ interview, isEmpty }) {
  byId("progress").hidden = !interview && isEmpty;
  const { answered = 0, remaining = 0 } = interview?.progress ?? {};
  let label = interview ? "预问诊已结束" : "";
  if (interview?.question) label = remaining > 1 ? `第 ${answered + 1} 步，约剩 ${remaining - 1} 步` : "最后一步";
  byId("progress-label").textContent = label;
  byId("progress-bar").hidden = isEmergency(interview);
  byId("progress-bar").value = interview ? (answered + 1) / (answered + remaining + 1) : 0;
  byId("finish").hidden = !interview?.question;
}

// A tap answers the question in view, so none is taken while that question may be changing.
const canTap = () => !(settling || current().waiting.length);

// `aria-disabled`, unlike `disabled`, leaves the keyboard's focus where it is.
function drawAvailability() {
  const offers = byId("messages").querySelectorAll(".side-answer button");
  for (const control of [...byId("options").children, ...offers, byId("undo"), byId("finish")]) {
    control.setAttribute("aria-disabled", !canTap());
  }
}

function drawButtons() {
  const place = byId("options");
  const focused = [...place.children].indexOf(document.activeElement);
  fill(place, question.buttons(current(), { pick: (option, label) => tap({ option }, label), submit }));
  if (focused >= 0) (place.children[focused] ?? place.lastChild ?? byId("conversation")).focus();
  drawAvailability();
}

function drawFields(chat) {
  const open = !chat.waiting.length && chat.interview?.question?.fields.length > 0;
  const hadFocus = byId("fields").contains(document.activeElement);
  byId("fields").hidden = !open;
  fill(byId("fields"), open && question.fields(chat, (whole) => (whole && canTap() ? submit() : drawButtons())));
  if (hadFocus) byId("conversation").focus();
}

// The newest reply is read from its top, however long it is.
function scrollToReply() {
  const place = byId("conversation");
  const mine = [...place.querySelectorAll(".from-parent")].at(-1);
  place.scrollTop = mine ? mine.offsetTop + mine.offsetHeight : 0;
}

function draw() {
  const chat = current();
  const { interview, waiting } = chat;
  byId("away").hidden = !families.isAway();
  byId("welcome").hidden = chat.hasBegun || waiting.length > 0;
  fill(byId("danger"), interview && warning(interview));
  const pending = waiting.length > 0 && outgoing(waiting, failures > 0);
  fill(byId("messages"), interview && messages(interview, (text) => tap({ text }, text)), pending);
  fill(byId("outcome"), interview?.result && !pending && !isEmergency(interview) && ending(interview.result));
  byId("latest-reply").textContent = interview?.reply ?? "";
  byId("undo").hidden = !interview || standing(interview).length < 2;
  box.placeholder = interview ? "也可以打字回答或提问" : "说说孩子的情况…";
  if (box.value !== chat.state.draft) box.value = chat.state.draft;
  drawProgress(chat);
  drawFields(chat);
  drawButtons();
  scrollToReply();
}

function settle() {
  clearTimeout(settling);
  settling = setTimeout(() => {
    settling = undefined;
    drawAvailability();
  }, DOUBLE_TAP_MS);
}

function explain(error, chat) {
  const explanation = error.code === "failed_precondition" && !chat.hasBegun ? VISIT_TAKEN : undefined;
  const retry = !error.settled && synchronise;
  showProblem(byId("parent-problem"), error, { retry, explanation, advice: IF_URGENT, tokenName: "parentToken" });
}

/** Deliver what is waiting, and show the interview as the server has it. */
async function synchronise() {
  const chat = current();
  if (sending.has(chat)) return;
  clearTimeout(retrying);
  sending.add(chat);
  const error = await chat.advance().catch((failure) => failure);
  sending.delete(chat);
  // The device may have passed to another family meanwhile.
  if (chat !== current()) return;
  failures = error && !error.settled ? failures + 1 : 0;
  if (error) explain(error, chat);
  else fill(byId("parent-problem"));
  if (failures) retrying = setTimeout(synchronise, RETRY_PAUSES_MS[failures - 1] ?? RETRY_PAUSES_MS.at(-1));
  else if (chat.waiting.length) synchronise();
  if (!failures && chat.interview) settle();
  draw();
}

function send(message, said) {
  current().post(message, said);
  draw();
  synchronise();
}

function tap(message, said) {
  if (canTap()) send(message, said);
}

/** Send what has been filled in, or typed, or both. */
function submit() {
  const chat = current();
  const text = box.value.trim();
  if (!chat.waiting.length && question.isFilledIn(chat)) {
    if (!byId("fields").reportValidity()) return;
    const [message, said] = question.submission(chat, text);
    chat.update({ draft: "", filled: undefined });
    send(message, said);
  } else if (text) {
    chat.update({ draft: "" });
    send({ text }, text);
  }
}

function startAfresh() {
  families.startAfresh();
  enter();
}

function checkPresence() {
  if (families.hasGone()) startAfresh();
  else byId("away").hidden = !families.isAway();
}

function addComplaint(complaint) {
  if (!box.value.includes(complaint)) box.value = [box.value.trim(), complaint].filter(Boolean).join("，");
  current().update({ draft: box.value });
}

fill(byId("complaints"), COMMON_COMPLAINTS.map((name) => button({ onclick: () => addComplaint(name) }, name)));

for (const form of [byId("composer"), byId("fields")]) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
}

box.addEventListener("input", () => current().update({ draft: box.value }));

box.addEventListener("keydown", (event) => {
  // While an input method is composing, Enter picks a word. Safari reports that only as key code 229.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  submit();
});

byId("undo").addEventListener("click", () => tap({ action: "ACTION_UNDO" }, "撤回上一条"));

byId("finish").addEventListener("click", async () => {
  if (canTap() && (await confirmed("现在结束吗？", "已经回答的内容会交给医生。"))) {
    tap({ action: "ACTION_FINISH" }, "提前结束");
  }
});

byId("restart").addEventListener("click", async () => {
  if (await confirmed("开始新的问诊？", "这次的记录仍会留给医生，但本页不再显示。")) startAfresh();
});

byId("next-family").addEventListener("click", startAfresh);

byId("resume").addEventListener("click", () => {
  families.touch();
  draw();
});

for (const activity of ["pointerdown", "keydown", "input"]) {
  byId("parent").addEventListener(activity, () => byId("away").hidden && families.touch(), { capture: true });
}
setInterval(checkPresence, IDLE_CHECK_MS);
document.addEventListener("visibilitychange", checkPresence);
addEventListener("online", () => failures && synchronise());

/** Called when the view opens, on a reload, and for each new family. */
export function enter() {
  if (families.hasGone()) families.startAfresh();
  failures = 0;
  fill(byId("parent-problem"));
  draw();
  synchronise();
}
