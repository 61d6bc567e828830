// One family's chat: its interview on the server, and the messages that have yet to reach it.
// A message is stored with its request id until it is answered, so it is never lost and never counts twice.

import { call, newRequestId } from "../rpc.js";
import { recall } from "../session.js";

const REFUSALS = ["aborted", "failed_precondition", "invalid_argument"];

/** The words that a parent typed in a message, whether alone or in a form. */
function typedIn({ text, form }) {
  return text ?? [...(form?.answers ?? []).map((answer) => answer.text), form?.remark].filter(Boolean).join("，");
}

export class Chat {
  /** The interview as the server last gave it. */
  interview;

  /** `state` is all that outlives a reload, and `save` is called when it changes. */
  constructor(state, save) {
    this.state = { outbox: [], draft: "", touched: Date.now(), ...state };
    this.save = save;
  }

  get hasBegun() {
    return Boolean(this.state.id);
  }

  get waiting() {
    return this.state.outbox;
  }

  get isEmpty() {
    return !(this.hasBegun || this.waiting.length || this.state.draft || this.state.visitId);
  }

  update(changes) {
    Object.assign(this.state, changes);
    this.save();
  }

  /** Queue a text, an option, a form or an action. `said` is what its bubble shows meanwhile. */
  post(message, said) {
    // Behind another message, it would meet a question that the parent has not seen.
    const revision = this.waiting.length ? undefined : this.interview?.revision;
    this.update({ outbox: [...this.waiting, { message, said, revision, requestId: newRequestId() }] });
  }

  /** Deliver the oldest waiting message, or with none, read the interview. Throws RpcError. */
  async advance() {
    try {
      if (this.waiting.length) await this.#deliverOldest();
      else if (this.hasBegun) await this.#load();
    } catch (error) {
      if (!this.#isGone(error)) throw error;
      for (const item of this.waiting) this.#takeBack(item);
      this.#forgetInterview();
      throw Object.assign(error, { code: "not_found", settled: true });
    }
  }

  #call(method, request) {
    return call(`DialogueService/${method}`, request, this.state.token || recall("parentToken"));
  }

  #isGone({ code }) {
    return this.hasBegun && ["not_found", "unauthenticated"].includes(code);
  }

  #forgetInterview() {
    this.interview = undefined;
    this.update({ id: undefined, token: this.state.kioskToken });
  }

  async #load() {
    this.interview = (await this.#call("GetInterview", { interviewId: this.state.id })).interview;
  }

  async #deliverOldest() {
    const [oldest] = this.waiting;
    try {
      await this.#deliver(oldest);
    } catch (error) {
      if (error.code === "aborted" && oldest.revision && oldest.message.text) return this.#asAside(oldest);
      if (REFUSALS.includes(error.code) || (error.code === "not_found" && !this.hasBegun)) {
        this.#takeBack(oldest);
        if (this.hasBegun) await this.#load();
        error.settled = true;
      } else if (error.message) {
        await this.#overtake();
      }
      throw error;
    }
  }

  // A server that cannot take an ordinary message still takes an emergency, which must not wait its turn.
  async #overtake() {
    for (const item of this.waiting.slice(1).filter(({ overtook }) => !overtook)) {
      item.overtook = true;
      await this.#deliver(item).catch(() => {});
    }
  }

  async #deliver(item) {
    const { message, revision, requestId } = item;
    const { id: interviewId, visitId, pack } = this.state;
    const aside = !revision && "text" in message;
    const reply = interviewId
      ? await this.#call("AnswerInterview", { ...message, interviewId, revision, aside, requestId })
      : await this.#call("StartInterview", { ...message, visitId, pack, requestId });
    if (reply.interview.unsaved) return this.#keepTrying(item, reply.interview);
    this.interview = reply.interview;
    this.update({ id: reply.interview.id, token: reply.token || this.state.token });
    this.#remove(item);
  }

  // The parent has the advice, but the doctor does not have the words yet.
  async #keepTrying(item, warning) {
    this.interview = { ...warning, turns: this.interview?.turns ?? [] };
    const code = warning.unsavedStatus?.toLowerCase();
    // No resend would be taken, except for text that was only out of date.
    if (REFUSALS.includes(code) && !(code === "aborted" && item.message.text)) return this.#takeBack(item);
    if (item.message.text) this.#asAside(item);
    const error = this.hasBegun && (await this.#call("GetInterview", { interviewId: this.state.id }).catch((e) => e));
    if (error && this.#isGone(error)) this.update({ id: undefined, token: this.state.kioskToken });
    throw Object.assign(new Error(), { code: "unavailable" });
  }

  #asAside(item) {
    Object.assign(item, { revision: undefined, requestId: newRequestId() });
    this.save();
  }

  #remove(item) {
    this.update({ outbox: this.waiting.filter((each) => each !== item) });
  }

  // The server will never take this message, so its words go back to the box.
  #takeBack(item) {
    this.update({ draft: [typedIn(item.message), this.state.draft].filter(Boolean).join("\n") });
    this.#remove(item);
  }
}
