// The report's plots. Each shows its numbers as text too.

import { bar, card, html } from "../dom.js";

const MAX_ROWS = 10;
const DAY_LABELS = 8;

const nothing = () => html("p", { class: "muted" }, "这段时间没有数据");

/** A column for each day: all visits, with the completed ones filled in. */
export function dailyColumns(days) {
  const most = Math.max(1, ...days.map(({ visits }) => visits));
  const every = Math.ceil(days.length / DAY_LABELS);
  const columns = days.map(({ name, visits, completed }, index) => {
    const label = `${name}：${visits} 人次，完成 ${completed}`;
    return html(
      "li",
      { title: label, "aria-label": label, "--all": visits / most, "--done": visits && completed / visits },
      html("span", { class: "column" }, visits > 0 && days.length <= 31 && html("b", {}, visits)),
      (days.length - 1 - index) % every === 0 && html("small", {}, name.slice(5)),
    );
  });
  return card("每日问诊人次", { class: "card wide" }, html("p", { class: "muted" }, `深色是答完的。最多一天 ${most} 人次。`), html("ol", { class: "daily" }, columns));
}

/** A bar for each count. With `hit`, the name of what its hits are, a bar shows their share instead. */
export function bars(title, counts, hit) {
  const most = Math.max(...counts.map(({ count }) => count));
  const rows = counts.slice(0, MAX_ROWS).map(({ name, count, hits }) =>
    html("li", {}, html("span", {}, name), bar(hit ? hits / count : count / most), html("b", {}, hit ? `${hit} ${hits}/${count}` : count)),
  );
  return card(title, {}, most > 0 ? html("ul", { class: "bars" }, rows) : nothing());
}

/** `columns` maps each heading to a function of a row. */
export function table(title, rows, columns) {
  const heading = html("tr", {}, Object.keys(columns).map((name) => html("th", { scope: "col" }, name)));
  const body = rows.map((row) => html("tr", {}, Object.values(columns).map((cell) => html("td", {}, cell(row)))));
  return card(title, { class: "card wide" }, rows.length ? html("table", {}, html("thead", {}, heading), html("tbody", {}, body)) : nothing());
}
