// The controls of one field. Each takes the answer so far, and reports a new one, or undefined for none.

import { button, html } from "../dom.js";

const LENGTHS = { 小时: 1 / 24, 天: 1, 周: 7, 个月: 30, 年: 365 };
const AGES = { 岁: 365, 个月: 30, 天: 1 };
const USUAL_LENGTHS = [[1, "天"], [2, "天"], [3, "天"], [1, "周"], [1, "个月"]];
// Stands for "none of these" in a list that has no such choice of its own.
const NONE = { id: "", label: "都没有", exclusive: true };
const LONGEST_CHIP = 8;
const MOST_SLIDER_STEPS = 120;

function picks(name, type, choices, chosen, onpick) {
  const inputs = choices.map(({ id }) => html("input", { type, name, value: id }));
  inputs.forEach((input, index) => {
    input.checked = chosen.includes(input.value);
    input.addEventListener("change", () => {
      inputs.forEach((other, at) => {
        if (other !== input && (choices[index].exclusive || choices[at].exclusive)) other.checked = false;
      });
      onpick(choices.filter((_, at) => inputs[at].checked));
    });
  });
  const wide = choices.some(({ label }) => label.length > LONGEST_CHIP);
  const labels = choices.map(({ label }, at) => html("label", { class: "pick" }, inputs[at], html("span", {}, label)));
  return html("div", { class: `picks ${type}${wide ? " wide" : ""}` }, labels);
}

function untick(place) {
  for (const input of place.querySelectorAll("input")) input.checked = false;
}

function choose(field, choices, answer, report, type = "radio") {
  return picks(field.id, type, choices, answer?.picked ?? [], (chosen) => {
    const picked = chosen.map(({ id }) => id);
    const said = chosen.map(({ label }) => label).join("、");
    report(picked.length ? { picked, said, sent: { choices: picked.filter(Boolean) } } : undefined);
  });
}

function several(field, answer, report, { alone }) {
  const hasNone = alone || field.choices.some(({ exclusive }) => exclusive);
  return choose(field, hasNone ? field.choices : [...field.choices, NONE], answer, report, "checkbox");
}

function stepper(label, { minimum = 0, maximum, step = 1 }, first, value, onchange) {
  const input = html("input", {
    type: "number",
    inputmode: "decimal",
    min: minimum,
    max: maximum || undefined,
    step: "any",
    "aria-label": label,
    oninput: () => onchange(input.value === "" ? undefined : input.valueAsNumber),
  });
  input.value = value ?? "";
  function nudge(by) {
    const next = input.value === "" ? first : input.valueAsNumber + by * (step || 1);
    input.value = Number(Math.min(Math.max(next, minimum), maximum || Infinity).toFixed(2));
    onchange(input.valueAsNumber);
  }
  const less = button({ "aria-label": "减少", onclick: () => nudge(-1) }, "−");
  const more = button({ "aria-label": "增加", onclick: () => nudge(1) }, "+");
  return [html("div", { class: "stepper" }, less, input, more), input];
}

function number(field, answer, report, { label }) {
  const { minimum = 0, maximum, step, unit } = field;
  const slides = minimum > 1 && (maximum - minimum) / step <= MOST_SLIDER_STEPS;
  function set(value) {
    untick(shortcuts);
    if (slider && value !== undefined) slider.value = value;
    report(value === undefined ? undefined : { value, said: `${value}${unit}`, sent: { number: value } });
  }
  const first = slides ? Math.floor((minimum + maximum) / 2) : Math.max(minimum, 1);
  const [steps, input] = stepper(label, field, first, answer?.value, set);
  const oninput = () => set((input.valueAsNumber = slider.valueAsNumber));
  const range = { type: "range", min: minimum, max: maximum, step, value: answer?.value ?? first };
  const slider = slides && html("input", { ...range, "aria-label": `${label}（滑动）`, oninput });
  const shortcuts = choose(field, field.choices, answer, (picked) => {
    input.value = "";
    report(picked);
  });
  return [html("div", { class: "amount" }, steps, html("span", {}, unit)), slider, shortcuts];
}

function duration(field, answer, report, { label, isAge }) {
  const units = isAge ? AGES : LENGTHS;
  // An age has no usual unit: 2 must never be read as years for a baby of two months.
  let { value, unit = isAge ? "" : "天" } = answer ?? {};
  function set() {
    untick(shortcuts);
    input.setCustomValidity(value !== undefined && !unit ? "请选择单位" : "");
    if (value === undefined) return report(undefined);
    report({ value, unit, said: `${value}${unit}`, sent: { days: value * (units[unit] ?? 0) } });
  }
  const [steps, input] = stepper(label, {}, 1, value, (typed) => {
    value = typed;
    set();
  });
  const names = Object.keys(units).map((name) => ({ id: name, label: name }));
  const unitPicks = picks(`${field.id}-unit`, "radio", names, [unit], ([picked]) => {
    unit = picked.id;
    set();
  });
  unitPicks.classList.add("units");
  const shortcuts = choose(field, field.choices, answer, (picked) => {
    [value, input.value] = [undefined, ""];
    input.setCustomValidity("");
    report(picked);
  });
  const usual = ([count, name]) => {
    function onclick() {
      [value, input.value, unit] = [count, count, name];
      unitPicks.querySelector(`[value="${name}"]`).checked = true;
      set();
    }
    return button({ onclick }, `${count}${name}`);
  };
  const quick = !isAge && !field.choices.length && html("div", { class: "usual" }, USUAL_LENGTHS.map(usual));
  if (value !== undefined && !unit) input.setCustomValidity("请选择单位");
  return [shortcuts, quick, html("div", { class: "amount" }, steps, unitPicks)];
}

function text(field, answer, report, { label }) {
  const tappable = field.choices.filter(({ exclusive }) => !exclusive);
  let chosen = field.choices.filter(({ id }) => answer?.picked?.includes(id));
  function set() {
    const [typed, picked] = [input.value.trim(), chosen.map(({ id }) => id)];
    const said = [...chosen.map((choice) => choice.label), typed].filter(Boolean).join("、");
    report(said ? { typed, picked, said, sent: { choices: picked, text: typed } } : undefined);
  }
  function oninput() {
    if (chosen.some(({ exclusive }) => exclusive)) untick(shortcuts);
    chosen = chosen.filter(({ exclusive }) => !exclusive);
    set();
  }
  const input = html("input", { "aria-label": label, placeholder: field.placeholder, autocomplete: "off", oninput });
  input.value = answer?.typed ?? "";
  const type = tappable.length ? "checkbox" : "radio";
  const shortcuts = picks(field.id, type, field.choices, answer?.picked ?? [], (now) => {
    chosen = now;
    if (chosen.some(({ exclusive }) => exclusive)) input.value = "";
    set();
  });
  return [shortcuts, input];
}

const CONTROLS = {
  FIELD_KIND_CHOICE: (field, answer, report) => choose(field, field.choices, answer, report),
  FIELD_KIND_SEVERAL: several,
  FIELD_KIND_NUMBER: number,
  FIELD_KIND_DURATION: duration,
};

/** A field's controls. An answer has `said`, for the parent to see, and `sent`, for the server. */
export function fieldset(question, field, answer, report) {
  const label = field.label || question.title;
  const context = { label, alone: question.fields.length === 1, isAge: question.kind === "QUESTION_KIND_AGE" };
  const hint = field.kind === "FIELD_KIND_SEVERAL" && html("small", {}, "可多选");
  const legend = html("legend", {}, field.label || html("span", { class: "visually-hidden" }, label), hint);
  return html("fieldset", {}, legend, (CONTROLS[field.kind] ?? text)(field, answer, report, context));
}
