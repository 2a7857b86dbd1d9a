import { loadAbout, loadGames } from "./net/api.js";
import { meetEmbedder } from "./net/embedder.js";
import { Matchmaker } from "./net/matchmaker.js";
import { Refusal } from "./net/refusal.js";
import { Session } from "./net/session.js";
import { byId, el } from "./site/dom.js";
import { followInput } from "./site/focus.js";
import { dressFrame, messagePage } from "./site/frame.js";
import { showLinkState } from "./site/notices.js";
import { loadStyle, redrawPage, startRouter } from "./site/router.js";
import { applySettings } from "./site/settings.js";
import { loadLanguage, t } from "./site/text.js";

/** @typedef {{about: About, games: Game[], session: Session, matchmaker: Matchmaker}} Site */
/** @typedef {{page: (site: Site, signal: AbortSignal, part: string) => HTMLElement}} PageModule */

const tablePage = () => import("./table/page.js");
const accountPage = () => import("./account/page.js");

/** @type {[RegExp, () => Promise<PageModule>, string?][]} An address, its page, and its own style. */
const PAGES = [
  [/^t\/([^/]+)$/, tablePage],
  [/^r\/([^/]+)$/, () => import("./replay/page.js"), "replay"],
  [/^p\/([^/]+)$/, () => import("./records/profile.js"), "records"],
  [/^top(?:\/([^/]+))?$/, () => import("./records/leaderboards.js"), "records"],
  [/^account$/, accountPage],
  [/^/, () => import("./lobby/page.js")],
];

function unavailable() {
  const retry = el("button", { class: "primary", onclick: () => location.reload() }, t("retry"));
  return messagePage(t("refusal.unavailable"), retry);
}

/** @param {Site} site */
async function learnGames(site) {
  if (site.games.length || !site.session.admitted) return;
  try {
    site.games = await loadGames();
  } catch (error) {
    if (!(error instanceof Refusal && error.answer.code === "unauthorized")) throw error;
    site.session.shutOut(error);
  }
}

/** Behind a closed door every address shows the way in, and then its own page. */
async function findPage(/** @type {Site} */ site, /** @type {string} */ path) {
  try {
    const [pattern, load, style] = PAGES.find(([each]) => each.test(path)) ?? PAGES[0];
    const [wanted] = await Promise.all([load(), style && loadStyle(style), learnGames(site)]);
    const { page } = site.session.admitted ? wanted : await accountPage();
    return (/** @type {AbortSignal} */ signal) => page(site, signal, pattern.exec(path)?.[1] ?? "");
  } catch {
    return unavailable;
  }
}

/** @param {About} about */
async function start(about) {
  const session = new Session(about);
  const matchmaker = new Matchmaker(session);
  const site = { about, games: [], session, matchmaker };
  const dress = () => dressFrame(about.name, session, matchmaker.news);
  dress();
  session.addEventListener("change", dress);
  matchmaker.addEventListener("change", dress);
  session.link.addEventListener("state", () => showLinkState(session.link.trouble));
  // A match can come at any moment, and its clock does not wait for a download.
  session.link.addEventListener("online", () => tablePage().catch(() => null), { once: true });

  await meetEmbedder(about, session);
  session.addEventListener("switch", redrawPage);
  session.resume();
  startRouter((path) => findPage(site, path));
}

applySettings();
followInput();
const [about] = await Promise.all([loadAbout().catch(() => null), loadLanguage()]);
if (about) await start(about);
else byId("page").append(unavailable());
