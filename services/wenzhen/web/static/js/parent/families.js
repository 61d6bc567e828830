// Whose chat is on the screen. A device may pass from family to family, and none may see or join another's.

import { pause } from "../rpc.js";
import { recall, remember } from "../session.js";
import { Chat } from "./chat.js";

const MINUTE_MS = 60_000;
const HIDE_AFTER_MS = 5 * MINUTE_MS;
const LEAVE_AFTER_MS = 30 * MINUTE_MS;
const RESEND_MS = 5000;

// Chats that left the screen with messages still on their way.
const departed = new Set();
let chat = new Chat(recall("interview"), save);
for (const state of recall("departed") ?? []) seeOff(new Chat(state, save));

function save() {
  remember("interview", chat.state);
  remember("departed", [...departed].map(({ state }) => state));
}

async function seeOff(leaving) {
  departed.add(leaving);
  while (leaving.waiting.length) {
    await leaving.advance().catch(() => pause(RESEND_MS));
  }
  departed.delete(leaving);
  save();
}

/** The chat on the screen. */
export const current = () => chat;

/** Give the screen to a new family. The last one's interview stays on the server, for the doctor. */
export function startAfresh(state = { pack: chat.state.pack, token: chat.state.kioskToken }) {
  const leaving = chat;
  chat = new Chat({ kioskToken: state.id ? undefined : state.token, ...state }, save);
  seeOff(leaving);
  save();
}

/** Take what a clinic's link carries: an interview already begun, or a token and a visit to begin one for. */
export function acceptInvitation(link) {
  const [id, visitId, pack, token] = ["interview", "visit", "pack", "token"].map((key) => link.get(key) ?? "");
  if (!(id || visitId || pack || token)) return;
  remember("invitation", true);
  // Opening a visit's link again resumes. Any other link is another child.
  const resumes = id ? id === chat.state.id : visitId && visitId === chat.state.visitId;
  if (!resumes) startAfresh({ id, visitId, pack, token });
  else if (token && (id || !chat.hasBegun)) chat.update({ token });
}

/** Note that the family is still there. */
export const touch = () => chat.update({ touched: Date.now() });

const idleFor = () => (chat.isEmpty ? 0 : Date.now() - chat.state.touched);

/** Whether the family may have walked away, so that the chat should be covered. */
export const isAway = () => idleFor() > HIDE_AFTER_MS;

/** Whether the family has surely gone. */
export const hasGone = () => idleFor() > LEAVE_AFTER_MS;
