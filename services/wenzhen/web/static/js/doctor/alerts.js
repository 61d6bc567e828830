// The bar above every view of a desk: emergencies that nobody has acknowledged, and a feed that is down.

import { button, fill, html, icon } from "../dom.js";
import { recall, remember } from "../session.js";
import { askName, staffName, typedName } from "./name.js";
import { redraw } from "./redraw.js";
import * as siren from "./siren.js";
import { desk, events, explain, feed, follow, reason, refused } from "./staff.js";
import { clock, linkTo, since, visitName } from "./words.js";

const TITLE = document.title;
const STEADY_MS = 600;

const warnings = html("div", { id: "feed-problem", role: "alert" });
const failure = html("div", { role: "alert" });
const banners = html("div", { id: "alerts", role: "alert" });
document.body.prepend(html("div", { id: "alert-bar" }, warnings, failure, banners));

let onDuty = false;
let steadying;

/** Banners have moved under the pointer, so a click that was meant for one must not acknowledge another. */
function holdButtons() {
  const hold = (held) => banners.querySelectorAll("button").forEach((control) => control.setAttribute("aria-disabled", held));
  hold(true);
  clearTimeout(steadying);
  steadying = setTimeout(() => hold(false), STEADY_MS);
}

async function acknowledge(alerts) {
  if (!staffName() && !(await askName())) return;
  try {
    await Promise.all(alerts.map(({ id }) => desk("AcknowledgeAlert", { alertId: id, staffName: typedName() })));
    fill(failure);
  } catch (error) {
    if (error.code !== "not_found") explain(failure, error, { advice: "提醒还没有确认。" });
  }
}

/** One visit's alerts, newest first. */
function banner(alerts) {
  const [newest] = alerts;
  const signs = [...new Set(alerts.flatMap(({ alarms }) => alarms.map(({ name }) => name)))];
  const title = `紧急：${visitName(newest)}，${signs.join("、")}`;
  const opens = newest.interviewId && !newest.interviewGone;
  const remarks = [
    `${clock(newest.raiseTime)}（${since(newest.raiseTime)}）`,
    alerts.length > 1 && `第 ${alerts.length} 次提醒`,
    newest.interviewGone ? "记录已删除或过期" : newest.unsaved && "这条消息未能存入记录",
  ];
  return html(
    "div",
    { class: "announcement" },
    icon("warning"),
    opens ? html("a", { href: linkTo(newest) }, title) : html("strong", {}, title),
    html("small", {}, remarks.filter(Boolean).join(" · ")),
    button({ "data-focus": newest.id, onclick: ({ target }) => target.getAttribute("aria-disabled") !== "true" && acknowledge(alerts) }, "我来处理"),
  );
}

function feedWarning(error) {
  const place = html("div");
  const explanation = `收不到紧急提醒。${reason(error) ?? "与服务器的连接已断开，正在重连。"}`;
  explain(place, error, { explanation, retry: refused(error) && (() => follow(true)) });
  return place;
}

function draw() {
  const visits = new Map();
  for (const alert of feed.alerts) {
    const key = alert.interviewId || alert.visitId || alert.id;
    visits.set(key, [...(visits.get(key) ?? []), alert]);
  }
  const before = [...banners.children];
  const more = feed.total > feed.alerts.length;
  redraw(banners, [...visits.values()].map((alerts) => [[alerts, since(alerts[0].raiseTime)], () => banner(alerts)]));
  if (banners.firstChild !== before[0]) banners.scrollTop = 0;
  if ([...banners.children].some((each, place) => each !== before[place])) holdButtons();
  const count = `${visits.size}${more ? "+" : ""}`;
  // A tester's token on the answer page is no desk, and has lost nothing.
  const down = feed.error && (recall("desk") || feed.error.code !== "permission_denied");
  const silent = onDuty && !feed.error && siren.muted();
  redraw(warnings, [
    down && [[feed.error.code, reason(feed.error)], () => feedWarning(feed.error)],
    silent && ["muted", () => button({ class: "unmute" }, "提示音还没有开启：点一下页面即可开启")],
    visits.size > 3 && [count, () => html("p", { class: "alert-count" }, `${count} 个孩子的紧急提醒还没有人确认，最新的在最上面`)],
  ]);
  siren.ring(visits.size > 0);
  document.title = `${visits.size ? `【紧急 ${count}】` : ""}${down ? "【提醒已断开】" : ""}${TITLE}`;
}

events.addEventListener("feed", draw);
events.addEventListener("reset", () => fill(failure));

/** A tab that has been a desk stays one in every view, unless it is handed to a parent by a link. */
export function watchIn(view) {
  if (view === "doctor" || view === "report") remember("desk", true);
  const isDesk = Boolean(recall("desk") || recall("staffToken"));
  onDuty = isDesk && !(view === "parent" && recall("invitation"));
  if (onDuty) siren.prepare(draw);
  follow(onDuty);
}
