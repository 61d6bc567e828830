// The department head's report.

import { desk, events, explain, now, refused } from "../doctor/staff.js";
import { download } from "../doctor/taking.js";
import { day } from "../doctor/words.js";
import { button, byId, fill, html, icon } from "../dom.js";
import { bars, dailyColumns, table } from "./plots.js";

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const DAY_MS = 86_400_000;

const [first, last] = ["起始日", "截止日"].map((label) => html("input", { type: "date", "aria-label": label, onchange: load }));
const everyDepartment = () => html("option", { value: "" }, "全部科室");
const department = html("select", { "aria-label": "科室", onchange: load }, everyDepartment());
const problem = html("div", { role: "alert" });
const body = html("div", { class: "report-body" });
const recent = (label, days) => button({ onclick: () => showRecent(days) }, label);
const controls = html(
  "div",
  { class: "tools" },
  html("h2", {}, "预问诊统计"),
  [recent("今天", 1), recent("7 天", 7), recent("30 天", 30)],
  [first, "至", last, department],
  button({ class: "primary", onclick: save }, icon("download"), "下载表格"),
);
fill(byId("report"), html("div", { class: "report-page" }, controls, problem, body));

let loads = 0;

const share = (part, whole) => (whole ? `${Math.round((100 * part) / whole)}%` : "—");
const minutes = ({ medianMinutes }) => (medianMinutes === undefined ? "—" : `${medianMinutes.toFixed(1)} 分`);
const seconds = (value) => (value === undefined ? "—" : value < 120 ? `${Math.round(value)} 秒` : `${Math.round(value / 60)} 分`);
const editedShare = ({ meanEditedShare, reviewed }) => (reviewed ? `${(100 * meanEditedShare).toFixed(1)}%` : "—");

function tiles(total) {
  const { visits, completed, diagnosed, agreedFirst, agreedTop3, reviewed, edited, alarms, alarmsJudged, alarmsRight } = total;
  const tile = (title, value, detail) => html("div", { class: "card" }, html("dt", {}, title), html("dd", {}, html("b", {}, value), html("small", {}, detail)));
  return html(
    "dl",
    { class: "tiles wide" },
    tile("问诊人次", visits, `医生审阅了 ${reviewed} 份`),
    tile("完成率", share(completed, visits), `${completed} 人答完`),
    tile("用时中位数", minutes(total), "只算答完的"),
    tile("诊断首位符合", share(agreedFirst, diagnosed), `前三位 ${share(agreedTop3, diagnosed)}，共 ${diagnosed} 例`),
    tile("记录修改比例", editedShare(total), `按字数；${edited} 份有修改`),
    tile("危险信号属实", share(alarmsRight, alarmsJudged), `${alarms} 个中判定了 ${alarmsJudged} 个`),
    tile("提醒确认用时", seconds(total.medianAcknowledgeSeconds), `中位数；最长 ${seconds(total.longestAcknowledgeSeconds)}`),
  );
}

function draw(report) {
  [first.value, last.value] = [report.firstDay, report.lastDay];
  if (!department.value) fill(department, everyDepartment(), report.departments.map(({ name }) => html("option", { value: name }, name)));
  fill(
    body,
    tiles(report.total),
    dailyColumns(report.days),
    bars("家长停在哪一问", report.exits),
    bars("答完用了多久", report.minutes),
    bars("最终诊断与排序首位", report.diagnoses, "符合"),
    bars("危险信号是否属实", report.alarms, "属实"),
    table("各科室", report.departments, {
      科室: (each) => each.name,
      人次: (each) => each.visits,
      完成率: (each) => share(each.completed, each.visits),
      用时: minutes,
      首位符合: (each) => share(each.agreedFirst, each.diagnosed),
      修改比例: editedShare,
    }),
  );
}

async function fetchReport(spreadsheet) {
  try {
    const response = await desk("GetReport", { firstDay: first.value, lastDay: last.value, department: department.value, spreadsheet });
    fill(problem);
    return response;
  } catch (error) {
    const options = error.code === "invalid_argument" ? { explanation: "起始日不能晚于截止日，一次最多统计 366 天。" } : { retry: load };
    if (!refused(error)) explain(problem, error, options);
    return undefined;
  }
}

async function load() {
  const mine = ++loads;
  const response = await fetchReport(false);
  if (mine !== loads) return;
  if (response) draw(response.report);
  else fill(body);
}

function showRecent(days) {
  [first.value, last.value] = [day(now() - (days - 1) * DAY_MS), day(now())];
  load();
}

async function save() {
  const { report, spreadsheet } = (await fetchReport(true)) ?? {};
  if (!report) return;
  const bytes = Uint8Array.from(atob(spreadsheet), (character) => character.charCodeAt(0));
  download(`预问诊统计-${report.firstDay}-${report.lastDay}.xlsx`, XLSX, bytes);
}

events.addEventListener("reset", () => {
  fill(department, everyDepartment());
  fill(body);
  fill(problem);
});

export const enter = load;
