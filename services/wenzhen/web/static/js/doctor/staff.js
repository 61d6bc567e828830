// The signed-in desk: its token, its calls, and its feed of alerts. It tells the views of three events:
// "reset" when the token has changed, "feed" when `feed` has, and "change" when the queue or a note has.

import { showProblem } from "../problems.js";
import { RpcError, call, pause, stream } from "../rpc.js";
import { recall } from "../session.js";

const RECONNECT_MS = 2_000;
// The server sends a message every 5 seconds, so a longer silence is a dead connection.
const SILENCE_MS = 13_000;

export const events = new EventTarget();

/** The latest WatchAlertsResponse, with `error` set while the feed is down. */
export let feed = { alerts: [] };

let token;
let watching; // an AbortController for the present token
let clockOffset = 0;

const announce = (name) => events.dispatchEvent(new Event(name));

/** The server's time, in milliseconds. */
export const now = () => Date.now() + clockOffset;

export const refused = (error) => ["unauthenticated", "permission_denied"].includes(error?.code);

/** Call with the staff token. A call that was made under an earlier token never settles. */
export async function staffCall(method, request) {
  const session = watching;
  const [outcome] = await Promise.allSettled([call(method, request, token)]);
  if (session !== watching) return new Promise(() => {});
  if (outcome.reason) throw outcome.reason;
  return outcome.value;
}

export const desk = (method, request) => staffCall(`DeskService/${method}`, request);

/** Why a call failed, where the usual words would mislead staff. */
export function reason({ code, message }) {
  if (code === "permission_denied") return "这个令牌不是医护人员的，不能使用医生工作台。";
  if (code === "aborted") return "另一位同事刚刚改过这条记录，已显示最新的情况。";
  if (code !== "unauthenticated") return undefined;
  if (!token) return "请先登录：打开医院提供的链接，或输入令牌。";
  return message.includes("expired") ? "登录已过期，请重新登录。" : "令牌无效：不完整，或不是本服务器签发的。";
}

export const explain = (place, error, options) => showProblem(place, error, { explanation: reason(error), ...options });

async function listen(signal) {
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  signal.addEventListener("abort", abort);
  let silence = setTimeout(abort, SILENCE_MS);
  try {
    for await (const message of stream("DeskService/WatchAlerts", {}, token, attempt.signal)) {
      if (signal.aborted) return;
      clearTimeout(silence);
      silence = setTimeout(abort, SILENCE_MS);
      const changed = feed.error || message.changeToken !== feed.changeToken;
      [feed, clockOffset] = [message, Date.parse(message.time) - Date.now()];
      announce("feed");
      if (changed) announce("change");
    }
    throw new RpcError({});
  } finally {
    clearTimeout(silence);
    signal.removeEventListener("abort", abort);
  }
}

async function watch(signal) {
  while (!signal.aborted) {
    const error = await listen(signal).catch((failure) => failure);
    if (signal.aborted) return;
    feed = { ...feed, error };
    announce("feed");
    if (refused(error)) return; // asking again would only be refused again
    await pause(RECONNECT_MS);
  }
}

/** Follow the token that the session now holds or, when the tab is no longer a desk, stop. */
export function follow(wanted) {
  const latest = recall("staffToken");
  if (wanted === Boolean(watching) && latest === token) return;
  watching?.abort();
  [token, watching, feed] = [latest, wanted ? new AbortController() : undefined, { alerts: [] }];
  announce("reset");
  announce("feed");
  if (watching) watch(watching.signal);
}
