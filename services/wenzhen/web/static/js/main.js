// Shows the view that the URL's fragment names. A browser sends no fragment to any server, so it may hold a token.

import * as answers from "./answers/view.js";
import { watchIn } from "./doctor/alerts.js";
import * as doctor from "./doctor/view.js";
import { byId } from "./dom.js";
import * as parent from "./parent/view.js";
import * as report from "./report/view.js";
import { forget, recall, remember } from "./session.js";

const VIEWS = { parent, doctor, report, answers };
let current;

function drawNavigation() {
  byId("navigation").hidden = current === "parent" && Boolean(recall("invitation"));
  byId("sign-out").hidden = !recall("staffToken");
  for (const link of byId("navigation").querySelectorAll("a")) {
    link.setAttribute("aria-current", link.dataset.view === current ? "page" : "false");
  }
}

function route() {
  const link = new URLSearchParams(location.hash.slice(1));
  const name = Object.keys(VIEWS).find((view) => view === link.get("view")) ?? "parent";

  // Tokens and visit ids leave the address bar at once, so that they are not shared or bookmarked with it.
  if (name === "parent") {
    parent.acceptInvitation(link);
    history.replaceState(null, "", "#view=parent");
  } else if (link.has("token")) {
    remember("staffToken", link.get("token"));
    link.delete("token");
    history.replaceState(null, "", `#${link}`);
  }

  if (name !== current) VIEWS[current]?.leave?.();
  current = name;
  for (const view of Object.keys(VIEWS)) byId(view).hidden = view !== name;
  drawNavigation();
  watchIn(name);
  VIEWS[name].enter?.(link);
}

byId("sign-out").addEventListener("click", () => {
  forget("staffToken", "staffName");
  location.reload();
});
addEventListener("tokenchange", () => {
  drawNavigation();
  watchIn(current);
  if (current === "doctor" || current === "report") route();
});
addEventListener("hashchange", route);
route();
