// The note: each section can be copied, edited, and traced to the parent's words.

import { button, html } from "../dom.js";
import { redraw } from "./redraw.js";
import { copyButton, download } from "./taking.js";
import { clock, visitName } from "./words.js";

// Older Windows editors read UTF-8 as GBK without it.
const BYTE_ORDER_MARK = "\uFEFF";
const MAX_CHARACTERS = 4_000;

// Edits that are not saved yet, by interview and title. They wait here while the doctor is called away.
const unsaved = new Map();

addEventListener("beforeunload", (event) => {
  if ([...unsaved.values()].some(({ text, from }) => text !== from)) event.preventDefault();
});

const namesAnAllergy = ({ title, text }) => title === "过敏史" && text.split(/[，；。]/).some((clause) => clause && !/^(否认|无)|不详|不清楚/.test(clause));

/** The section's text, with each statement a way to the turns that it came from. */
function traced({ text, statements }, showTurns) {
  let done = 0;
  const pieces = statements.flatMap((statement) => {
    const start = text.indexOf(statement.text, done);
    if (start < 0 || !statement.turns.length) return [];
    const before = text.slice(done, start);
    done = start + statement.text.length;
    return [before, html("span", { class: "statement", title: "点击查看家长原话", onclick: () => showTurns(statement.turns) }, statement.text)];
  });
  return [...pieces, text.slice(done)];
}

/** `visit` is the open record: see record.js. Returns the card, and how to bring it up to date. */
export function noteCard(visit, showTurns) {
  const sections = html("div");
  const remarks = html("div", { class: "remarks" });
  const stem = () => `预问诊-${visitName(visit.data.visit)}`;
  const tools = html(
    "div",
    { class: "tools" },
    html("h3", {}, "预问诊记录"),
    copyButton("复制全文", () => visit.data.note.text, { class: "primary" }),
  );
  const saveText = () => download(`${stem()}.txt`, "text/plain;charset=utf-8", BYTE_ORDER_MARK + visit.data.note.text);
  const saveBundle = () => download(`${stem()}.json`, "application/fhir+json", visit.data.note.handoff.fhirBundle);
  const keyOf = (title) => `${visit.id} ${title}`;
  const original = (title) => visit.data.note.handoff?.sections.find((section) => section.title === title);

  function finishEditing(title) {
    unsaved.delete(keyOf(title));
    draw();
  }

  async function save(title, text, from) {
    const saved = await visit.review((word, note) => {
      const present = note.sections.find((section) => section.title === title)?.text;
      const theirs = word.edits.some((edit) => edit.title === title) && ![from, text].includes(present);
      if (theirs) {
        // The doctor sees the colleague's text, and may then save over it.
        Object.assign(unsaved.get(keyOf(title)) ?? {}, { from: present, clash: present });
        return false;
      }
      word.edits = word.edits.filter((edit) => edit.title !== title);
      if (text.trim() !== original(title)?.text) word.edits.push({ title, text });
      return true;
    });
    if (saved) finishEditing(title);
    else draw();
    return saved;
  }

  /** Save every open editor. Resolves to whether nothing is left unsaved. */
  async function flush() {
    for (const { title } of visit.data.note.sections) {
      const edit = unsaved.get(keyOf(title));
      if (edit && !(await save(title, edit.text, edit.from))) return false;
    }
    return true;
  }

  function editor(title, edit) {
    const submit = () => save(title, edit.text, edit.from);
    const box = html("textarea", {
      "aria-label": title,
      "data-focus": title,
      maxlength: MAX_CHARACTERS,
      rows: Math.min(12, 2 + Math.ceil(edit.text.length / 28)),
      oninput: () => (edit.text = box.value),
      onkeydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(),
    });
    box.value = edit.text;
    return html(
      "section",
      { class: "section editing" },
      html("h4", {}, title),
      html(
        "div",
        {},
        edit.clash !== undefined && html("p", { class: "notice soon" }, `同事刚把这一段改成了：${edit.clash}`),
        box,
        html("div", { class: "tools" }, button({ class: "primary", onclick: submit }, "保存"), button({ onclick: () => finishEditing(title) }, "取消")),
      ),
    );
  }

  function shownSection(section, first, live) {
    const { title, text } = section;
    function edit() {
      unsaved.set(keyOf(title), { text, from: text });
      draw();
      sections.querySelector(`textarea[data-focus="${CSS.escape(title)}"]`).focus();
    }
    const restore = () => save(title, live ?? first, text);
    const changed = first !== undefined;
    return html(
      "section",
      { class: "section" },
      html("h4", {}, title),
      html(
        "div",
        {},
        html("p", { class: `section-text ${namesAnAllergy(section) ? "allergy" : ""}` }, traced(section, showTurns)),
        changed && live !== undefined && live !== first && html("p", { class: "notice soon" }, `家长后来又有补充：${live}`),
        changed && html("details", {}, html("summary", {}, "已修改，查看初稿"), html("p", {}, first || "（无）"), button({ class: "quiet", onclick: restore }, "放弃修改")),
      ),
      html(
        "div",
        { class: "section-tools" },
        copyButton("复制", () => text, { class: "quiet", "aria-label": `复制${title}` }),
        button({ class: "quiet", "aria-label": `修改${title}`, "data-focus": title, onclick: edit }, "修改"),
      ),
    );
  }

  function draw() {
    const { note, interview } = visit.data;
    const { edits = [], draft = [], signed } = note.review ?? {};
    redraw(
      sections,
      note.sections.map((section) => {
        const { title } = section;
        const edit = unsaved.get(keyOf(title));
        if (edit) return [[title, edit.clash], () => editor(title, edit)];
        const first = edits.some((each) => each.title === title) ? (draft.find((each) => each.title === title)?.text ?? "") : undefined;
        const live = original(title)?.text;
        return [[section, first, live], () => shownSection(section, first, live)];
      }),
    );
    const status = [
      !note.handoff && "记录暂时无法生成，稍后会自动重试。",
      !interview.result && "家长还没有答完，以上是到目前为止的内容。",
      signed && `${signed.name} ${clock(signed.time)} 保存。`,
    ].filter(Boolean).join("");
    const downloads = () => [button({ class: "quiet", onclick: saveText }, "下载文本"), note.handoff && button({ class: "quiet", onclick: saveBundle }, "下载 FHIR")];
    redraw(remarks, [[status, () => html("div", { class: "tools" }, html("p", { class: "muted" }, status), downloads())]]);
  }

  return { element: html("section", { id: "note", class: "card" }, tools, sections, remarks), draw, flush };
}
