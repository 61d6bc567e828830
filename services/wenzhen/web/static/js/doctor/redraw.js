// Redrawing drops the keyboard's focus, a selection and half-typed pinyin, so only what has changed is redrawn.

const drawnFrom = new WeakMap();

/**
 * Make `parent` hold one element for each of `parts`, a list of `[data, build]`. An element whose data is as
 * before stays where it is. The focus passes to a rebuilt control with the same `data-focus`.
 */
export function redraw(parent, parts) {
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.focus;
  const old = new Map([...parent.children].map((element) => [drawnFrom.get(element), element]));
  const wanted = parts.filter(Boolean).flatMap(([data, build]) => {
    const key = JSON.stringify(data);
    const element = old.get(key) ?? build();
    if (element) drawnFrom.set(element, key);
    return element || [];
  });
  for (const element of [...parent.children]) if (!wanted.includes(element)) element.remove();
  wanted.forEach((element, index) => {
    if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index] ?? null);
  });
  if (focused && !parent.contains(document.activeElement)) {
    [...parent.querySelectorAll("[data-focus]")].find((control) => control.dataset.focus === focused)?.focus();
  }
}
