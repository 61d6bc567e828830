// The Chinese for the protos' enums and numbers.

export const STATUS = { STATUS_PRESENT: "有", STATUS_ABSENT: "没有", STATUS_UNSURE: "不确定" };

const ACTION = { ACTION_UNDO: "撤回上一条", ACTION_FINISH: "提前结束" };

/** An enum value as a CSS class: "STATUS_PRESENT" is "present". */
export const cssClass = (value) => value.split("_").pop().toLowerCase();

/** What the parent said in a turn or a request: their text, or the label of the button they pressed. */
export function said({ text, option, action }, question) {
  const label = question?.options.find(({ status }) => status === option)?.label;
  return text ?? label ?? STATUS[option] ?? ACTION[action];
}

/** A probability that never rounds to a certainty. */
export function percent(probability) {
  const rounded = Math.round(probability * 100);
  if (rounded < 1) return "<1%";
  return rounded > 99 ? ">99%" : `${rounded}%`;
}

/** The time of day, with the date when that is not today. */
export function clock(timestamp) {
  const time = new Date(timestamp);
  const date = time.toDateString() === new Date().toDateString() ? {} : { month: "numeric", day: "numeric" };
  return time.toLocaleString("zh-CN", { ...date, hour: "2-digit", minute: "2-digit" });
}
