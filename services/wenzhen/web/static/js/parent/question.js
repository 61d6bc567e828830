// The open question's form, and the buttons under the thumb that answer it.

import { button, html } from "../dom.js";
import { fieldset } from "./fields.js";

/** What has been filled in for the open question. It outlives a reload, and a side question. */
function answers(chat) {
  const { filled } = chat.state;
  return filled?.question === chat.interview?.question?.id ? (filled?.answers ?? {}) : {};
}

export const isFilledIn = (chat) => Object.values(answers(chat)).some(Boolean);

/** The filled-in form as a message, and in words. */
export function submission(chat, remark) {
  const given = answers(chat);
  const fields = chat.interview.question.fields.filter(({ id }) => given[id]);
  const form = { answers: fields.map(({ id }) => ({ field: id, ...given[id].sent })), remark };
  return [{ form }, [...fields.map(({ id }) => given[id].said), remark].filter(Boolean).join("；")];
}

/** The fields. `onchange` is told whether that one tap has answered the whole question. */
export function fields(chat, onchange) {
  const { question } = chat.interview;
  const oneTap = question.fields.length === 1 && question.fields[0].kind === "FIELD_KIND_CHOICE";
  return question.fields.map((field) =>
    fieldset(question, field, answers(chat)[field.id], (answer) => {
      chat.update({ filled: { question: question.id, answers: { ...answers(chat), [field.id]: answer } } });
      onchange(oneTap);
    }),
  );
}

/** The question's own options; or once something is filled in, the button that sends it. */
export function buttons(chat, { pick, submit }) {
  const { options = [], fields: asked = [], kind } = chat.interview?.question ?? {};
  if (isFilledIn(chat)) return [button({ class: "primary", onclick: submit }, "下一步")];
  // A list is answered "yes" by ticking.
  const offered = options.filter(({ status }) => !asked.length || status !== "STATUS_PRESENT");
  const look = kind === "QUESTION_KIND_SUMMARY" && "primary";
  return offered.map(({ status, label }) => button({ class: look, onclick: () => pick(status, label) }, label));
}

/** What was understood, section by section. */
export const readBack = (sections) =>
  html("dl", { class: "read-back" }, sections.map(({ title, text }) => [html("dt", {}, title), html("dd", {}, text)]));
