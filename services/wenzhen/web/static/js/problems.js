// Shows a failed call in Chinese, with the way out of it.

import { promptForToken } from "./dialogs.js";
import { button, fill, html, icon } from "./dom.js";
import { remember } from "./session.js";

const EXPLANATIONS = {
  unavailable: "暂时连不上服务，请检查网络后重试。",
  deadline_exceeded: "服务响应太慢，请重试。",
  resource_exhausted: "操作太频繁或服务正忙，请稍后重试。",
  unauthenticated: "需要有效的访问令牌，请使用医院提供的链接或令牌。",
  permission_denied: "当前的令牌没有这项权限。",
  not_found: "这条记录已过期或已删除。",
  aborted: "问诊已在别处更新，请看最新的问题再回答。",
  invalid_argument: "这条内容无法提交，可能是太长了，请修改后再试。",
  failed_precondition: "现在还不能这样操作。",
  unimplemented: "此服务器没有开启这项服务。",
};

export const needsToken = (error) => ["unauthenticated", "permission_denied"].includes(error.code);

/**
 * Explain `error` inside `place`. With `retry` it offers to try again, first taking a token into the
 * session's `tokenName` if that is what is missing. `advice` is said after the `explanation`, which
 * is the usual one for the error unless given.
 */
export function showProblem(place, error, { retry, tokenName = "staffToken", advice, ...given } = {}) {
  const explanation = given.explanation ?? EXPLANATIONS[error.code] ?? "服务出错了，请重试。";
  async function signIn() {
    const token = await promptForToken(explanation);
    if (!token) return;
    remember(tokenName, token);
    dispatchEvent(new Event("tokenchange"));
    retry();
  }
  const [label, onclick] = needsToken(error) ? ["输入令牌", signIn] : ["重试", () => retry()];
  const text = html("span", {}, explanation, advice);
  fill(place, html("div", { class: "notice soon" }, icon("warning"), text, retry && button({ onclick }, label)));
}
