// The desk by keyboard: "/" goes to the search, and the arrows walk the queue.

const STEPS = { ArrowDown: 1, ArrowUp: -1 };

/** `search` is the search box, and `rows` the list of links below it. */
export function addKeys(search, rows) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !search.offsetParent) return;
    const stops = [search, ...rows.querySelectorAll("a")];
    const place = stops.indexOf(event.target);
    if (event.key === "/" && !event.target.matches("input, textarea, dialog *")) {
      search.focus();
      search.select();
    } else if (STEPS[event.key] && place >= 0) stops[place + STEPS[event.key]]?.focus();
    else return;
    event.preventDefault();
  });
}
