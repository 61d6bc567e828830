// The doctor's side: keeps the queue and the open record current.

import { byId, fill, html, icon } from "../dom.js";
import * as queue from "./queue.js";
import { openRecord } from "./record.js";
import { events, feed, refused } from "./staff.js";

// The feed tells of most changes. An answer in mid-interview is not one of them, and nor is an expiry.
const REFRESH_MS = 10_000;
const SETTLE_MS = 400;

const place = html("div");
const hint = html("p", { id: "record-empty", class: "empty" }, icon("record"), "从左边选择一位孩子，或输入就诊号后按回车");
const recordPane = html("div", { class: "record-pane" }, html("a", { class: "back", href: "#view=doctor" }, icon("back"), "候诊列表"), place, hint);
fill(byId("doctor"), html("div", { class: "desk" }, queue.pane, recordPane));

let shown = false;
let record;
let timer;
let refreshing = false;
let stale = false;

/** However fast changes come, one refresh runs at a time, and one more follows the last change. */
async function refresh() {
  stale = true;
  if (!shown || refreshing) return;
  [refreshing, stale] = [true, false];
  clearTimeout(timer);
  if (!refused(feed.error)) await Promise.all([queue.load(), record?.load()]);
  timer = setTimeout(() => {
    refreshing = false;
    if (stale) refresh();
    else timer = setTimeout(refresh, REFRESH_MS);
  }, SETTLE_MS);
}

function close() {
  record = undefined;
  fill(place);
}

events.addEventListener("change", refresh);
events.addEventListener("reset", () => {
  refreshing = false; // calls under the old token never settle
  close();
});

/** Called when the view opens, and whenever the fragment or the token changes. */
export function enter(link) {
  const id = link.get("interview") || undefined;
  shown = true;
  close();
  hint.hidden = Boolean(id);
  byId("doctor").classList.toggle("reading", Boolean(id));
  queue.select(id);
  if (id) {
    record = openRecord(place, id, link.get("clinic"));
    recordPane.scrollTop = 0;
    if (refreshing) record.load();
  }
  refresh();
}

export function leave() {
  shown = false;
  close();
}
