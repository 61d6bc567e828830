// Who is at this desk. A token says so; without one, the desk asks once.

import { html } from "../dom.js";
import { forget, recall, remember } from "../session.js";
import { events, feed } from "./staff.js";

let holder = recall("staffToken");

events.addEventListener("reset", () => {
  if (holder !== recall("staffToken")) forget("staffName");
  holder = recall("staffToken");
});

/** The name that was typed at this desk, if any. The server falls back on the token's. */
export const typedName = () => recall("staffName") ?? "";

export const staffName = () => typedName() || feed.subject;

/** Ask for a name. Resolves to whether one was given. */
export function askName() {
  const input = html("input", { "aria-label": "您的姓名", maxlength: 32, required: "", pattern: ".*\\S.*", value: typedName() });
  const dialog = html(
    "dialog",
    { "aria-label": "您的姓名" },
    html(
      "form",
      { method: "dialog" },
      html("h2", {}, "您是哪位？"),
      html("p", { class: "muted" }, "确认提醒和修改记录时，会记下这个名字。"),
      input,
      html("div", { class: "buttons" }, html("button", { class: "primary", value: "accept" }, "确定"), html("button", { formnovalidate: "" }, "取消")),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      if (dialog.returnValue === "accept") remember("staffName", input.value.trim());
      dialog.remove();
      events.dispatchEvent(new Event("feed"));
      resolve(dialog.returnValue === "accept");
    });
  });
}
