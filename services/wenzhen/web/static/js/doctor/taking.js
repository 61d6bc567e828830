// Taking text away from the page: to the clipboard, or as a file.

import { button, html } from "../dom.js";

const DOWNLOAD_GRACE_MS = 60_000;
const COPIED_MS = 1_500;

export function download(filename, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}

// Browsers keep `navigator.clipboard` from pages served over plain HTTP, as many in hospitals are.
function copyTheOldWay(text) {
  const supply = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  removeEventListener("copy", supply);
  return copied;
}

/** A button that copies what `text()` gives, and says whether it did. */
export function copyButton(label, text, attributes = {}) {
  async function copy() {
    const modern = navigator.clipboard?.writeText(text()).then(() => true, () => false);
    const copied = (modern && (await modern)) || copyTheOldWay(text());
    control.textContent = copied ? "已复制" : "请选中后按 Ctrl+C";
    setTimeout(() => (control.textContent = label), COPIED_MS);
  }
  const control = button({ ...attributes, "aria-live": "polite", onclick: copy }, label);
  return control;
}
