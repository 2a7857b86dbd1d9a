import { el, iconButton } from "./dom.js";
import { pageLink } from "./router.js";
import { openSettings } from "./settings-dialog.js";
import { t } from "./text.js";

/** @typedef {import("./dom.js").Child} Child */

/** What surrounds every page but a table in play. @param {string} kind @param {Child[]} content */
export function frame(kind, ...content) {
  const logo = el("img", { src: "art/icon.svg", alt: "", width: 32, height: 32 });
  return el(
    "div",
    { class: "frame" },
    el(
      "header",
      { class: "site-bar" },
      pageLink("", { class: "brand" }, logo, "Parlour"),
      iconButton("settings", t("settings"), openSettings),
    ),
    el("main", { class: kind }, ...content),
  );
}

/** @param {string} message @param {Child} way What the player can do about it. */
export function messagePage(message, way) {
  return frame("narrow", el("div", { class: "panel centred" }, el("h1", {}, message), way));
}
