// The QA view: the bank's answers to a question, ranked, each with its heat map on request.

import { events } from "../doctor/staff.js";
import { bar, byId, fill, html, icon } from "../dom.js";
import { showProblem } from "../problems.js";
import { call } from "../rpc.js";
import { recall } from "../session.js";
import { cssClass, percent } from "../words.js";
import { heatMap } from "./heatmap.js";
import { unansweredList } from "./unanswered.js";

const MAX_ANSWERS = 5;
// The service's default. Staff see the answers below it too, marked as ones that no parent would get.
const PARENTS_MIN_CONFIDENCE = 0.5;

let searches = 0;

const ask = (method, request) => call(`QaService/${method}`, request, recall("staffToken"));

function explanation(question, answer) {
  const place = html("div");
  async function load() {
    fill(place, html("p", { class: "muted" }, "正在计算…"));
    try {
      const map = await ask("Explain", { question, answer });
      if (map.unavailable) showProblem(place, { code: "unavailable" }, { retry: load });
      else fill(place, map.attention.length > 0 && heatMap(map));
    } catch (error) {
      showProblem(place, error, { retry: load });
    }
  }
  const ontoggle = (event) => event.target.open && load();
  return html("details", { ontoggle }, html("summary", {}, "注意力热力图"), place);
}

function entry(question, answer, index) {
  const withheld = answer.confidence < PARENTS_MIN_CONFIDENCE;
  const notes = [
    `编号：${answer.id}`,
    answer.source && `来源：${answer.source}`,
    answer.stage === "STAGE_RETRIEVAL" && "仅经初筛",
    answer.truncated && "模型只读了开头",
  ];
  return html(
    "li",
    { class: withheld ? "card answer withheld" : "card answer" },
    html(
      "header",
      {},
      html("span", { class: "rank" }, index + 1),
      html("h3", {}, answer.question || "回答"),
      withheld && html("span", { class: "tag routine" }, "不会给家长看"),
      html("span", { class: "confidence" }, "匹配度", bar(answer.confidence), html("b", {}, percent(answer.confidence))),
    ),
    html("p", { class: "answer-text" }, answer.text),
    html("p", { class: "muted" }, notes.filter(Boolean).join(" · ")),
    explanation(question, answer.text),
  );
}

function verdict({ urgency, alarms, advice }) {
  const signs = html("strong", {}, `${alarms.map((alarm) => alarm.name).join("、")}。`);
  return alarms.length > 0 && html("p", { class: `notice ${cssClass(urgency)}` }, icon("warning"), html("span", {}, signs, advice));
}

const trouble = (text) => html("p", { class: "notice soon" }, icon("warning"), html("span", {}, text));

const bankWarning = (reply) => reply.bankWarning && trouble(`问答库的文件有问题，请联系管理员（${reply.bankWarning}）。`);

function tally({ answers, triage, unavailable }) {
  if (triage.urgency === "URGENCY_EMERGENCY") return "这可能是急症，不提供问答库的回答。";
  if (unavailable) return `问答库暂时无法使用，请联系管理员（${unavailable}）。`;
  const good = answers.filter((answer) => answer.confidence >= PARENTS_MIN_CONFIDENCE).length;
  return good ? `找到 ${good} 条贴切的回答。` : "没有足够贴切的回答，这个问题需要医生当面解答。";
}

async function search() {
  const question = byId("question").value.trim();
  const mine = ++searches;
  fill(byId("answers-problem"));
  fill(byId("ranking"));
  fill(byId("answers-status"), question && "正在查找…");
  if (!question) return;
  try {
    const reply = await ask("Ask", { question, maxAnswers: MAX_ANSWERS, minConfidence: 0 });
    if (mine !== searches) return;
    fill(byId("answers-problem"), verdict(reply.triage), bankWarning(reply));
    fill(byId("answers-status"), tally(reply));
    fill(byId("ranking"), reply.answers.map((answer, index) => entry(question, answer, index)));
  } catch (error) {
    if (mine !== searches) return;
    fill(byId("answers-status"));
    const advice = error.code === "failed_precondition" && `问答库尚未启用或已损坏，请联系管理员（${error.message}）。`;
    showProblem(byId("answers-problem"), error, { retry: search, advice });
  }
}

let fromParent; // the question last taken from the clinic's list, which must not stay under another token

events.addEventListener("reset", () => {
  if (byId("question").value !== fromParent) return;
  byId("question").value = "";
  search();
});

function searchFor(question) {
  fromParent = question;
  byId("question").value = question;
  byId("question").scrollIntoView({ block: "center" });
  search();
}

byId("ranking").after(unansweredList(ask, searchFor, bankWarning));

byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  if (byId("question").value.trim()) search();
});
