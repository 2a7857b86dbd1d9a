import { Refusal } from "../net/refusal.js";
import { el, fill, icon, iconButton, refill } from "./dom.js";
import { announce } from "./notices.js";
import { portrait } from "./people.js";
import { currentPath, pageLink } from "./router.js";
import { openSettings } from "./settings-dialog.js";
import { t } from "./text.js";

/** @typedef {import("./dom.js").Child} Child */

const shown = {
  site: document.title,
  player: /** @type {Player | null} */ (null),
  admitted: true,
  news: 0,
};
let pageTitle = "";
let announcedPath = currentPath();

/**
 * Keep the bar and the tab's title up to date.
 * @param {string} site @param {{player: Player | null, admitted: boolean}} session
 * @param {number} news How many moves and results wait on the home page.
 */
export function dressFrame(site, { player, admitted }, news) {
  Object.assign(shown, { site, player, admitted, news });
  for (const bar of document.querySelectorAll(".site-bar")) refill(bar, shown, barContent);
  setTitle(pageTitle);
}

/** @param {string} title Without the site's name. */
export function setTitle(title) {
  pageTitle = title;
  // A table has a signal of its own.
  const count = shown.news && !currentPath().startsWith("t/") ? `(${shown.news}) ` : "";
  document.title = count + (title ? `${title} · ${shown.site}` : shown.site);
  // No document loads, so nothing else tells a screen reader that the page has changed.
  if (announcedPath === currentPath() || (!title && currentPath())) return;
  announcedPath = currentPath();
  announce(document.title);
}

function barContent() {
  const { site, player, admitted, news } = shown;
  const logo = el("img", { src: "art/icon.svg", alt: "", width: 32, height: 32 });
  const count = news > 0 && el("small", { class: "pip" }, String(news));
  /** @param {string} path @param {Child} picture @param {string} label */
  const link = (path, picture, label) => {
    const here = currentPath() === path ? "page" : null;
    return pageLink(path, { title: label, "aria-current": here }, picture, el("bdi", {}, label));
  };
  const ways = admitted && [
    link("top", icon("trophy"), t("top")),
    player && link(`p/${player.id}`, portrait(player), player.name),
    link("account", icon("user"), t(player?.account ? "account" : "account.sign_in")),
  ];
  return [
    pageLink("", { class: "brand" }, logo, el("span", {}, site), count),
    ways && el("nav", {}, ...ways),
    iconButton("settings", t("settings"), openSettings),
  ];
}

/** What surrounds every page but a table in play. @param {string} kind @param {Child[]} content */
export function frame(kind, ...content) {
  const bar = el("header", { class: "site-bar" });
  refill(bar, shown, barContent);
  return el("div", { class: "frame" }, bar, el("main", { class: kind }, ...content));
}

/** @param {string} message @param {Child} way What the player can do about it. */
export function messagePage(message, way = pageLink("", { class: "button" }, t("lobby"))) {
  setTitle("");
  return frame("narrow", el("div", { class: "panel centred" }, el("h1", {}, message), way));
}

/** A page that must first read something. @param {Promise<HTMLElement>} building */
export function whenRead(building) {
  const holder = el("div", {}, frame("narrow", el("h1", { class: "unseen" }, t("loading"))));
  building.then(
    (page) => fill(holder, page),
    (error) => {
      if (!(error instanceof Refusal)) throw error;
      fill(holder, messagePage(error.message));
    },
  );
  return holder;
}

/** A titled panel. @param {string} title @param {Child[]} content */
export function section(title, ...content) {
  return el("section", { class: "panel section" }, el("h2", {}, title), ...content);
}
