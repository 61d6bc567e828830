// What a parent is told of urgency and of the end. Conditions and probabilities are for the doctor alone.

import { html, icon } from "../dom.js";
import { readBack } from "./question.js";

const ONLY_ALERTED = "已提醒医护人员，但这条消息未能保存，请当面再说一遍。";
const NOT_ALERTED = "这条消息未能送到医生处，请当面告诉医护人员。";

const names = (alarms) => [...new Set(alarms.map((alarm) => alarm.name))].join("、");

export const isEmergency = (interview) => interview?.triage.urgency === "URGENCY_EMERGENCY";

/** The warning that stays above the conversation, if the danger-sign rules call for one. */
export function warning(interview) {
  const { urgency, alarms, advice } = interview.triage;
  if (isEmergency(interview)) {
    const inClinic = interview.setting === "SETTING_WAITING_ROOM";
    return html(
      "div",
      { class: "emergency-panel" },
      html("h2", {}, icon("warning"), inClinic ? "请立即告诉护士" : "请立即就医"),
      html("p", {}, advice),
      interview.unsaved && html("strong", {}, interview.staffAlerted ? ONLY_ALERTED : NOT_ALERTED),
      !inClinic && html("a", { class: "call", href: "tel:120" }, icon("phone"), "拨打 120"),
    );
  }
  const caution = (...text) => html("p", { class: "notice soon" }, icon("clock"), html("span", {}, text));
  if (interview.peakUrgency === "URGENCY_EMERGENCY") {
    return caution(`您之前提到的情况（${names(interview.alarms)}）已为医生保留。如果确实出现过，请立即告诉医护人员。`);
  }
  const inDoubt = interview.question?.kind === "QUESTION_KIND_CLARIFICATION";
  return urgency === "URGENCY_SOON" && !inDoubt && caution(html("strong", {}, "请尽快让医生看："), names(alarms));
}

/** The closing card: what to do now, what to watch for meanwhile, and what the doctor has been told. */
export function ending({ nextStep, safetyAdvice, readBack: sections }) {
  return html(
    "section",
    { class: "card summary" },
    html("h2", {}, icon("check"), "已整理给医生"),
    html("p", { class: "next-step" }, nextStep),
    html("div", { class: "notice emergency" }, icon("warning"), html("span", {}, safetyAdvice)),
    readBack(sections),
    html("p", { class: "muted" }, "有遗漏或说错的，可以在下面继续补充。"),
  );
}
