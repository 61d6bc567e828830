// The questions that parents asked and the bank could not answer.

import { events } from "../doctor/staff.js";
import { button, fill, html } from "../dom.js";
import { showProblem } from "../problems.js";
import { clock } from "../words.js";

function row({ question, count, lastAskTime, offered }, search) {
  const nearest = offered.map((each) => `${each.question}（编号 ${each.id}）`).join("；");
  return html(
    "li",
    {},
    button({ onclick: () => search(question) }, question),
    html("span", { class: "muted" }, `${count} 次，最近 ${clock(lastAskTime)}`),
    nearest && html("p", { class: "muted" }, `已请家长从中选择：${nearest}`),
  );
}

/** A list that loads through `ask` whenever it is opened. Tapping a question gives it to `search`. */
export function unansweredList(ask, search, bankWarning) {
  const place = html("div");
  let loads = 0;
  async function load() {
    const mine = ++loads;
    fill(place, html("p", { class: "muted" }, "正在读取…"));
    try {
      const reply = await ask("ListUnanswered", {});
      if (mine !== loads || !list.open) return;
      const hint = reply.questions.length
        ? "最近七天（服务重启后清空）。可以补写回答；与已有问题同义的，加到它的“相似问法”里。"
        : "最近没有未能回答的问题。";
      const rows = reply.questions.map((each) => row(each, search));
      fill(place, bankWarning(reply), html("p", { class: "muted" }, hint), html("ol", {}, rows));
    } catch (error) {
      showProblem(place, error, { retry: load });
    }
  }
  // Parents' words do not stay on the page once it is closed.
  const ontoggle = (event) => (event.target.open ? load() : fill(place));
  const list = html("details", { id: "unanswered", class: "card", ontoggle }, html("summary", {}, "未能回答的问题"), place);
  events.addEventListener("reset", () => list.open && load()); // the token may be another clinic's
  return list;
}
