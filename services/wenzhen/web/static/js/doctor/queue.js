// The queue: its search, filters and rows.

import { button, fill, html } from "../dom.js";
import { cssClass } from "../words.js";
import { addKeys } from "./keys.js";
import { askName, staffName } from "./name.js";
import { redraw } from "./redraw.js";
import { desk, events, explain, feed, now, refused } from "./staff.js";
import { BEING_SEEN, SEEN, STATE, WAITING, clock, linkTo, midnight, shownUrgency, since, urgencyTag, visitName } from "./words.js";

const PAGE_SIZE = 100;
const TYPING_MS = 150;
const MAX_COUNT = 999;
const COUNTS = { [WAITING]: "waiting", [BEING_SEEN]: "beingSeen", [SEEN]: "seen" };
const PERIODS = { 全部时间: () => 0, "最近 1 小时": () => now() - 3_600_000, "最近 4 小时": () => now() - 4 * 3_600_000, 今天: midnight };

let state = WAITING;
let pages = 1;
let listed; // the pages loaded, as one ListVisitsResponse
let selected;
let loads = 0; // calls can finish out of order, so a load draws only if it is still the latest
let typing;

const option = (label, value = label) => html("option", { value }, label);
const search = html("input", { type: "search", "aria-label": "按就诊号查找", placeholder: "查找就诊号的开头或结尾（按 /）", maxlength: 128, oninput: searchSoon });
const department = html("select", { "aria-label": "科室", onchange: refilter }, option("全部科室", ""));
const period = html("select", { "aria-label": "时间", onchange: refilter }, Object.keys(PERIODS).map((label) => option(label)));
const tabs = html("div", { class: "tabs", role: "group", "aria-label": "状态" });
const problem = html("div", { id: "queue-problem", role: "alert" });
const rows = html("ul", { id: "queue" });
const foot = html("div");
const connection = html("div", { id: "connection" });

export const pane = html(
  "div",
  { class: "queue-pane" },
  html("form", { class: "filters", role: "search", onsubmit: openFirst }, search, tabs, department, period),
  html("div", { class: "rows" }, problem, rows, foot),
  connection,
);

addKeys(search, rows);

function row(visit, searching) {
  const { patient, complaint, alarms, createTime, diagnoses, moved } = visit;
  const time = visit.state === WAITING ? since(createTime) : [moved?.name, clock(moved?.time ?? createTime)].filter(Boolean).join(" ");
  const about = diagnoses.length ? diagnoses.map(({ name }) => name).join("、") : complaint || "还没有开始回答";
  return html(
    "li",
    {},
    html(
      "a",
      { class: `visit ${cssClass(shownUrgency(visit))}`, href: linkTo(visit), "data-focus": visit.interviewId, "aria-current": visit.interviewId === selected && "true" },
      html("span", { class: "line" }, html("strong", {}, visitName(visit)), html("span", { class: "grows" }, patient), searching && html("span", { class: "tag routine" }, STATE[visit.state]), html("time", {}, time)),
      html("span", { class: "line" }, html("span", { class: "grows complaint" }, about), !visit.finished && html("small", {}, "未答完")),
      urgencyTag(visit) && html("span", { class: "line" }, urgencyTag(visit), html("span", { class: "grows signs" }, alarms.map(({ name }) => name).join("、"))),
    ),
  );
}

function tab(each, searching) {
  const count = listed?.[COUNTS[each]];
  function choose() {
    [state, search.value] = [each, ""];
    refilter();
  }
  const pressed = String(!searching && each === state);
  const build = () => button({ "aria-pressed": pressed, "data-focus": each, onclick: choose }, STATE[each], html("b", {}, count, count === MAX_COUNT && "+"));
  return [[each, count, pressed], build];
}

function draw() {
  const searching = Boolean(search.value.trim());
  const visits = listed?.visits ?? [];
  redraw(tabs, Object.keys(STATE).map((each) => tab(each, searching)));
  redraw(rows, visits.map((visit) => [[visit, since(visit.createTime), visit.interviewId === selected, searching, feed.clinic, feed.timeZone], () => row(visit, searching)]));
  const chosen = department.value;
  const names = new Set(["", ...(listed?.departments ?? []), chosen]);
  redraw(department, [...names].map((name) => [name, () => option(name || "全部科室", name)]));
  department.value = chosen;
  const none = searching ? "没有找到这个就诊号" : `没有${STATE[state]}的孩子`;
  redraw(foot, [
    listed && !visits.length && [none, () => html("p", { class: "empty" }, none)],
    listed?.nextPageToken && ["more", () => button({ class: "quiet more", onclick: () => load(++pages) }, "显示更多")],
  ]);
}

/** A search looks through every state, department and time: the child is wherever they are. */
function filters() {
  if (search.value.trim()) return { search: search.value };
  const start = PERIODS[period.value]();
  return { states: [state], department: department.value, ...(start && { startTime: new Date(start).toISOString() }) };
}

export async function load() {
  const mine = ++loads;
  const request = { ...filters(), pageSize: PAGE_SIZE };
  try {
    let page = await desk("ListVisits", request);
    const visits = [...page.visits];
    for (let count = 1; count < pages && page.nextPageToken; count += 1) {
      page = await desk("ListVisits", { ...request, pageToken: page.nextPageToken });
      visits.push(...page.visits);
    }
    if (mine !== loads) return;
    listed = { ...page, visits: [...new Map(visits.map((visit) => [visit.interviewId, visit])).values()] };
    fill(problem);
    draw();
  } catch (error) {
    // The bar above says so when the token or the server is at fault.
    if (mine === loads && !refused(error) && !feed.error) explain(problem, error, { retry: load });
  }
}

function refilter() {
  pages = 1;
  return load();
}

function searchSoon() {
  clearTimeout(typing);
  typing = setTimeout(refilter, TYPING_MS);
}

/** Enter, as a barcode scanner sends it, opens the match if there is no doubt of it. */
async function openFirst(event) {
  event.preventDefault();
  clearTimeout(typing);
  await refilter();
  const visits = search.value.trim() ? (listed?.visits ?? []) : [];
  const match = visits.length === 1 ? visits[0] : visits.findLast(({ visitId }) => visitId === search.value.trim());
  if (!match) return;
  location.hash = linkTo(match);
  search.select();
}

export function select(interviewId) {
  selected = interviewId;
  draw();
}

/** The first child still waiting in the chosen department. */
export async function next() {
  return (await desk("ListVisits", { states: [WAITING], department: department.value, pageSize: 1 })).visits[0];
}

events.addEventListener("feed", () => {
  const [tone, label] = feed.error ? ["disconnected", "紧急提醒已断开"] : feed.time ? ["connected", "紧急提醒已连接"] : ["", "正在连接…"];
  const who = feed.time && [feed.clinic, staffName() || "填写姓名"].filter(Boolean).join(" · ");
  redraw(connection, [
    [label, () => html("span", { class: tone, role: "status" }, label)],
    who && [who, () => button({ class: "quiet", title: "更改姓名", onclick: askName }, who)],
  ]);
});

events.addEventListener("reset", () => {
  [listed, pages, state, search.value, department.value] = [undefined, 1, WAITING, "", ""];
  fill(problem);
  draw();
});
