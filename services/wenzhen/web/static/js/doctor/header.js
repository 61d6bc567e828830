// The top of a record: who it is, what to do with them, and their danger signs.

import { button, html, icon } from "../dom.js";
import { cssClass } from "../words.js";
import { BEING_SEEN, SEEN, STATE, WAITING, clock, urgencyTag, visitName } from "./words.js";

function progress({ result }) {
  if (!result) return "还没有答完";
  if (result.stopReason === "STOP_REASON_DANGER_SIGN") return "因危险信号中止";
  return result.endedEarly ? "提前结束" : "已答完";
}

/** The second half of a double click would land on the button that has taken this one's place. */
const once = (action) => (event) => event.detail < 2 && action();

/** `actions` has `move(state)`, `moveOn()` and `finish()`. */
export function header({ visit, interview, note }, actions) {
  const { state, moved } = visit;
  const to = (target, label, kind = "") => button({ class: kind, "data-focus": kind, onclick: once(() => actions.move(target)) }, label);
  const buttons = {
    [WAITING]: [to(SEEN, "已看完"), to(BEING_SEEN, "接诊", "primary")],
    [BEING_SEEN]: [to(WAITING, "退回候诊"), to(SEEN, "已看完"), button({ class: "primary", "data-focus": "primary", onclick: once(actions.moveOn) }, "看完，下一位")],
    [SEEN]: [to(WAITING, "退回候诊"), to(BEING_SEEN, "重新接诊")],
  };
  const about = [visit.department, `${clock(visit.createTime)} 开始`, progress(interview), moved && state !== WAITING && `${moved.name} ${clock(moved.time)} ${STATE[state]}`];
  return html(
    "header",
    {},
    html(
      "div",
      {},
      html("h2", {}, visitName(visit), html("span", { class: "patient" }, note.handoff?.patient || visit.patient), urgencyTag(visit), html("span", { class: "tag routine state" }, STATE[state])),
      html("p", { class: "muted" }, about.filter(Boolean).join(" · ")),
    ),
    html("div", { class: "tools" }, !interview.result && button({ onclick: actions.finish }, "结束问诊"), buttons[state]),
  );
}

/** Every alarm ever raised, even one that the parent took back. `judge(rule, right)` records a verdict. */
export function alarms({ interview, note, alerts }, judge) {
  const family = (rule) => rule.replace(/\?$/, ""); // a doubtful sign's rule ends in a question mark
  const standing = new Set(interview.triage.alarms.map(({ rule }) => family(rule)));
  const recorded = new Set(interview.alarms.map(({ rule }) => rule));
  const all = new Map([...interview.alarms, ...alerts.flatMap((alert) => alert.alarms)].map((alarm) => [alarm.rule, alarm]));
  return [...all.values()].map(({ rule, name, urgency, source }) => {
    const verdict = note.review?.verdicts.find((each) => each.rule === rule)?.right;
    const taken = alerts.findLast((alert) => alert.alarms.some((alarm) => alarm.rule === rule))?.acknowledged;
    const doubt = recorded.has(rule) ? !standing.has(family(rule)) && "（家长随后撤回或更正，请当面核实）" : "（这条消息未能存入记录，请当面核实）";
    const choice = (right, label) =>
      button({ "aria-pressed": String(verdict === right), "data-focus": rule + label, onclick: () => judge(rule, verdict === right ? undefined : right) }, label);
    const build = () =>
      html(
        "div",
        { class: `notice alarm ${cssClass(urgency)}` },
        icon("warning"),
        html("span", {}, html("strong", {}, name), doubt, html("small", {}, source, taken && ` · ${taken.name} ${clock(taken.time)} 已确认`)),
        html("div", { class: "tools", role: "group", "aria-label": `${name}是否属实` }, choice(true, "属实"), choice(false, "误报")),
      );
    return [[rule, verdict, taken, doubt], build];
  });
}
