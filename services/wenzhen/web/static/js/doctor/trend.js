// The leading conditions' probabilities, turn by turn: a chart, and the same numbers as a table.

import { html, svg } from "../dom.js";
import { STATUS, cssClass, percent } from "../words.js";

const LINES = 4; // the chart has a colour for each
const GRID = [0, 0.25, 0.5, 0.75, 1];
const SIGN = { STATUS_PRESENT: "有", STATUS_ABSENT: "无", STATUS_UNSURE: "？" };

// Coordinates are percentages, so the chart fits any width while its text keeps its size.
const x = (index, count) => `${((index + 0.5) / count) * 100}%`;
const y = (probability) => `${(1 - probability) * 100}%`;

/** Undefined where the condition was not among that turn's leaders. */
const probabilityAt = (turn, name) => turn.conditions.find((each) => each.name === name)?.probability;

/** What a turn told the models. Undefined for one that told them nothing, such as a danger-sign check. */
function lesson({ number, findings, measurements }) {
  if (number === 1) return { name: "主诉" };
  if (findings.length > 0) return findings.find(({ status }) => status === "STATUS_PRESENT") ?? findings[0];
  if (measurements?.ageDays !== undefined) return { name: "年龄" };
  return measurements?.temperatureC === undefined ? undefined : { name: "体温" };
}

function line(name, rank, turns) {
  const points = turns.map((turn, index) => {
    const probability = probabilityAt(turn, name);
    return probability !== undefined && { x: x(index, turns.length), y: y(probability), probability };
  });
  const marks = points.map((point, index) => {
    const before = points[index - 1];
    return point && [
      before && svg("line", { x1: before.x, y1: before.y, x2: point.x, y2: point.y }),
      svg("circle", { cx: point.x, cy: point.y, r: 3 }, svg("title", {}, `${name} ${percent(point.probability)}`)),
    ];
  });
  return svg("g", { class: `series series-${rank}` }, marks);
}

function chart(names, turns) {
  const grid = GRID.map((level) => [
    svg("line", { class: "grid", x1: 0, x2: "100%", y1: y(level), y2: y(level) }),
    svg("text", { x: -6, y: y(level) }, `${level * 100}%`),
  ]);
  const steps = turns.map(lesson).map(({ name, status }) =>
    html("li", {}, html("b", { class: status && cssClass(status) }, SIGN[status]), html("span", {}, name)),
  );
  return html(
    "div",
    { class: "chart", "aria-hidden": "true" },
    svg("svg", {}, grid, names.map((name, rank) => line(name, rank, turns)).reverse()),
    html("ol", { class: "steps" }, steps),
  );
}

function table(names, turns) {
  const heading = html("tr", {}, ["回答", ...names].map((name) => html("th", { scope: "col" }, name)));
  const rows = turns.map((turn) => {
    const { name, status } = lesson(turn);
    const cells = names.map((each) => probabilityAt(turn, each)).map((p) => html("td", {}, p === undefined ? "—" : percent(p)));
    return html("tr", {}, html("th", { scope: "row" }, name, status && `：${STATUS[status]}`), cells);
  });
  const numbers = html("table", {}, html("thead", {}, heading), html("tbody", {}, rows));
  return html("details", {}, html("summary", {}, "查看数值"), numbers);
}

/** Nothing until there are two turns to compare. */
export function trend(interview, ranking) {
  const turns = interview.turns.filter((turn) => !turn.undone && lesson(turn) && turn.conditions.length > 0);
  const names = ranking.slice(0, LINES).map((each) => each.name);
  if (turns.length < 2 || names.length === 0) return undefined;
  const legend = names.map((name, rank) => html("li", { class: `series-${rank}` }, name));
  return html("details", { id: "trend", class: "card" }, html("summary", {}, "概率随问诊的变化"), html("ul", { class: "legend" }, legend), chart(names, turns), table(names, turns));
}
