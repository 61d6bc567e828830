// One visit, kept current, and everything that the doctor can do to it.

import { confirmed } from "../dialogs.js";
import { button, fill, html } from "../dom.js";
import { conditions } from "./conditions.js";
import { adopt, diagnosisCard } from "./diagnosis.js";
import { alarms, header } from "./header.js";
import { typedName } from "./name.js";
import { noteCard } from "./note.js";
import * as queue from "./queue.js";
import { redraw } from "./redraw.js";
import { desk, explain, feed, refused, staffCall } from "./staff.js";
import { copyButton } from "./taking.js";
import { showTurns, transcript } from "./transcript.js";
import { trend } from "./trend.js";
import { BEING_SEEN, SEEN, WAITING, linkTo, visitName } from "./words.js";

const REVIEW_ATTEMPTS = 3;

/**
 * Draw an interview inside `place`. `clinic` is the one that its link named, if any.
 * The result has `id`, `data` (a GetVisitResponse), `load()` and `review(change)`.
 */
export function openRecord(place, id, clinic) {
  const visit = { id, data: undefined, load, review };
  const [trouble, failure] = [html("div", { role: "alert" }), html("div", { role: "alert" })];
  const [top, signs, models, words, handover] = ["top", "signs", "stack", "stack", ""].map((name) => html("div", { class: name }));
  const note = noteCard(visit, (turns) => showTurns(words, turns));
  const diagnosis = diagnosisCard(visit);
  const more = html(
    "div",
    { class: "tools more-actions" },
    button({ class: "quiet", onclick: () => invite(false) }, "家长的链接"),
    button({ class: "quiet", onclick: () => invite(true) }, "再开一次问诊"),
    button({ class: "quiet delete", onclick: remove }, "删除这条记录"),
  );
  const columns = html("div", { class: "columns" }, html("div", { class: "stack" }, note.element, words), html("div", { class: "stack" }, diagnosis.element, models));
  const article = html("article", { id: "record", "aria-label": "预问诊记录", hidden: "" }, top, signs, columns, more, handover);
  fill(place, html("div", { id: "record-problem" }, trouble, failure), article);

  let loads = 0;
  let explained; // an ExplainInterviewResponse, with the revision that it is of
  let saving = Promise.resolve();

  function draw() {
    const { data } = visit;
    const { interview, note: written } = data;
    const judge = (rule, right) =>
      review((word) => (word.verdicts = [...word.verdicts.filter((each) => each.rule !== rule), ...(right === undefined ? [] : [{ rule, right }])]));
    redraw(top, [[[data.visit, written.handoff?.patient, feed.timeZone], () => header(data, { move, moveOn, finish })]]);
    redraw(signs, alarms(data, judge));
    note.draw();
    diagnosis.draw();
    const ranking = written.handoff?.conditions ?? interview.conditions;
    redraw(models, [
      [[ranking, explained], () => conditions(interview, ranking, explained, (each) => adopt(visit, each))],
      [interview.revision, () => trend(interview, ranking)],
    ]);
    redraw(words, [[interview.revision, () => transcript(interview)]]);
    for (const invitation of [...more.children].slice(0, 2)) invitation.hidden = !interview.visitId;
    article.hidden = false;
  }

  async function load() {
    const mine = ++loads;
    try {
      const data = await desk("GetVisit", { interviewId: id });
      if (mine !== loads) return;
      visit.data = data;
      fill(trouble);
      draw();
      if (explained?.revision !== data.interview.revision) loadEvidence(data.interview.revision);
    } catch (error) {
      if (mine !== loads || refused(error)) return;
      const gone = error.code === "not_found";
      if (gone) fill(article).hidden = true;
      const elsewhere = gone && clinic && feed.time && clinic !== feed.clinic;
      const explanation = elsewhere ? `这个链接属于 ${clinic}，而您登录的是 ${feed.clinic}。` : "找不到这条记录：已被删除、已过期，或属于别的诊所。";
      explain(trouble, error, gone ? { explanation } : { retry: load });
    }
  }

  // The record is worth showing even when the models are down, so it does not wait for them.
  async function loadEvidence(revision) {
    const evidence = await staffCall("DialogueService/ExplainInterview", { interviewId: id }).catch(() => undefined);
    if (!evidence || revision !== visit.data.interview.revision || article.hidden) return;
    explained = { ...evidence, revision };
    draw();
  }

  /** Resolves to whether `action` succeeded. A failure stays on show until another action succeeds. */
  async function attempt(action, advice) {
    try {
      const outcome = await action();
      fill(failure);
      return outcome !== false;
    } catch (error) {
      explain(failure, error, { advice });
      return false;
    } finally {
      await load();
    }
  }

  /** Save `change(word, note)`, which edits the doctor's word in place, or returns false to save nothing. */
  function review(change) {
    async function send() {
      for (let tries = 1; ; tries += 1) {
        const { note: written, interview } = visit.data;
        const { revision = 0, edits = [], diagnoses = [], verdicts = [] } = written.review ?? {};
        const word = { edits, diagnoses, verdicts };
        if (change(word, written) === false) return false;
        try {
          return await desk("ReviewVisit", { interviewId: id, revision, interviewRevision: interview.revision, staffName: typedName(), ...word });
        } catch (error) {
          if (error.code !== "aborted" || tries === REVIEW_ATTEMPTS) throw error;
          visit.data = await desk("GetVisit", { interviewId: id }); // make the same change on top of the colleague's
        }
      }
    }
    saving = saving.then(() => attempt(send, "还没有保存。"));
    return saving;
  }

  const moveTo = (state) => desk("MoveVisit", { interviewId: id, state, expectedState: visit.data.visit.state, staffName: typedName() });

  /** Nothing that the doctor has typed is left behind when the child leaves. */
  async function move(state) {
    if (state === SEEN && !((await note.flush()) && (await diagnosis.flush()))) return false;
    return attempt(() => moveTo(state));
  }

  async function moveOn() {
    if (!(await move(SEEN))) return;
    const next = await queue.next().catch(() => undefined);
    if (article.isConnected) location.hash = next ? linkTo(next) : "view=doctor";
  }

  function finish() {
    return attempt(async () => {
      if (visit.data.visit.state === WAITING) await moveTo(BEING_SEEN);
      await staffCall("DialogueService/AnswerInterview", { interviewId: id, action: "ACTION_FINISH" });
    });
  }

  async function invite(another) {
    const { visitId, pack } = visit.data.interview;
    if (another && !(await confirmed(`为 ${visitId} 再开一次问诊？`, "现在的记录会保留，候诊列表里会多一条。"))) return;
    await attempt(async () => {
      const { interview, token } = await staffCall("DialogueService/StartInterview", { visitId, pack, another, registration: {} });
      const link = new URL(`#${new URLSearchParams({ interview: interview.id, ...(token && { token }) })}`, location.href).href;
      fill(handover, html("div", { class: "card tools" }, html("input", { "aria-label": "家长的链接", readonly: "", value: link }), copyButton("复制链接", () => link)));
      handover.scrollIntoView({ block: "nearest" });
    });
  }

  async function remove() {
    if (!(await confirmed(`删除 ${visitName(visit.data.visit)} 的记录？`, "删除后无法恢复。只是看完了的话，请点“已看完”。"))) return;
    if (await attempt(() => staffCall("DialogueService/DeleteInterview", { interviewId: id }))) location.hash = "view=doctor";
  }

  return visit;
}
