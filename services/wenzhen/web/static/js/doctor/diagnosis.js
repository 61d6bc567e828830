// The doctor's final diagnoses.

import { button, card, html } from "../dom.js";
import { redraw } from "./redraw.js";
import { staffCall } from "./staff.js";

const MAX_DIAGNOSES = 10;
const WITH_CODE = /^(.+?)\s*[(（]([A-Za-z]\d{2}[\w.+*]*)[)）]$/;

let packs; // the conditions to suggest are the same for every clinic

/** Add diagnoses to the open visit. Resolves to whether they were saved. */
export const adopt = (visit, ...added) =>
  visit.review((word) => {
    const fresh = added.filter(({ name }) => !word.diagnoses.some((each) => each.name === name));
    word.diagnoses = [...word.diagnoses, ...fresh].slice(0, MAX_DIAGNOSES);
    return true;
  });

function read(text) {
  const [, name = text, icd10 = ""] = WITH_CODE.exec(text) ?? [];
  return { name, icd10 };
}

/** `visit` is the open record: see record.js. Returns the card, and how to bring it up to date. */
export function diagnosisCard(visit) {
  const chosen = html("ul", { class: "diagnoses" });
  const names = html("datalist", { id: "condition-names" });
  const input = html("input", { "aria-label": "诊断", list: "condition-names", placeholder: "输入后按回车", maxlength: 128, onfocus: suggest });

  async function suggest() {
    packs ??= (await staffCall("DialogueService/ListPacks", {}).catch(() => ({}))).packs;
    const known = packs?.find(({ name }) => name === visit.data.interview.pack)?.conditions ?? [];
    redraw(names, known.map((name) => [name, () => html("option", { value: name })]));
  }

  async function submit(event) {
    event.preventDefault();
    const typed = input.value;
    const added = typed.split(/[;；]/).map((part) => part.trim()).filter(Boolean).map(read);
    if (added.length && (await adopt(visit, ...added)) && input.value === typed) input.value = "";
  }

  const remove = (name) => visit.review((word) => (word.diagnoses = word.diagnoses.filter((each) => each.name !== name)));
  const item = ({ name, icd10 }) =>
    html("li", {}, name, icd10 && html("small", {}, icd10), button({ class: "quiet", "aria-label": `删除${name}`, onclick: () => remove(name) }, "×"));

  return {
    element: card("最终诊断", { id: "diagnosis" }, chosen, html("form", { onsubmit: submit }, input, names, html("button", {}, "添加"))),
    draw: () => redraw(chosen, (visit.data.note.review?.diagnoses ?? []).map((each) => [each, () => item(each)])),
    /** Save what has been typed and not yet added. Resolves to whether nothing is left unsaved. */
    flush: async () => !input.value.trim() || (await submit(new Event("submit")), !input.value),
  };
}
