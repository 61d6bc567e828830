// The desk's own Chinese, and its times, which are in the clinic's zone and by the server's clock.

import { html } from "../dom.js";
import { cssClass } from "../words.js";
import { feed, now } from "./staff.js";

export const [WAITING, BEING_SEEN, SEEN] = ["WAITING", "BEING_SEEN", "SEEN"].map((state) => `VISIT_STATE_${state}`);
export const STATE = { [WAITING]: "候诊", [BEING_SEEN]: "就诊中", [SEEN]: "已就诊" };

const URGENCY = { URGENCY_EMERGENCY: "紧急", URGENCY_SOON: "尽快就诊" };

/** The clinic's visit id, or else enough of the interview's own id to tell two apart. */
export const visitName = ({ visitId, interviewId }) => visitId || `未登记 ${interviewId.slice(0, 4)}`.trim();

/** The clinic is named, so that a desk of another can say why the link does not open. */
export const linkTo = ({ interviewId }) =>
  `#${new URLSearchParams({ view: "doctor", interview: interviewId, ...(feed.clinic && { clinic: feed.clinic }) })}`;

/** An emergency marks a visit for good. A lesser alarm does so only while it stands. */
export const shownUrgency = ({ urgency, peakUrgency }) => (peakUrgency === "URGENCY_EMERGENCY" ? peakUrgency : urgency);

/** An emergency that was taken back, or whose message was not saved, is to be checked. */
export function urgencyTag(visit) {
  const shown = shownUrgency(visit);
  return URGENCY[shown] && html("span", { class: `tag ${cssClass(shown)}` }, shown === visit.urgency ? URGENCY[shown] : "曾报紧急，待核实");
}

const inZone = (time, locale, parts) => new Date(time).toLocaleString(locale, { ...parts, timeZone: feed.timeZone });

/** The clinic's date, as YYYY-MM-DD. */
export const day = (time) => inZone(time, "sv", { dateStyle: "short" });

/** When the clinic's day began, in milliseconds. */
export function midnight() {
  const time = now();
  const [hours, minutes, seconds] = inZone(time, "sv", { timeStyle: "medium" }).split(":").map(Number);
  return Math.floor(time / 1000 - (hours * 3600 + minutes * 60 + seconds)) * 1000;
}

/** The time of day, with the date when that is not today. */
export function clock(time) {
  const date = day(time) === day(now()) ? {} : { month: "numeric", day: "numeric" };
  return inZone(time, "zh-CN", { ...date, hour: "2-digit", minute: "2-digit" });
}

/** How long ago something began. */
export function since(time) {
  const minutes = Math.max(0, Math.floor((now() - Date.parse(time)) / 60_000));
  if (minutes < 1) return "刚刚";
  return minutes < 60 ? `${minutes}分钟` : `${Math.floor(minutes / 60)}小时${minutes % 60 ? `${minutes % 60}分` : ""}`;
}
