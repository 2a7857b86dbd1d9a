import { showQueueStatus } from "./lobby/queue-status.js";
import { loadAbout, loadCatalog } from "./net/api.js";
import { requestEmbedderSignIn } from "./net/embedder.js";
import { Matchmaker } from "./net/matchmaker.js";
import { Session } from "./net/session.js";
import { byId, el } from "./site/dom.js";
import { trackInputMethod } from "./site/focus.js";
import { showConnectionStatus } from "./site/notices.js";
import { messagePage, missingPage, updateSiteBar } from "./site/page-layout.js";
import { Refusal } from "./site/refusal.js";
import { currentPath, loadStyle, redrawPage, startRouter } from "./site/router.js";
import { registerServiceWorker } from "./site/service-worker.js";
import { applySettings, settings } from "./site/settings.js";
import { followSettings } from "./site/settings-dialog.js";
import { readStored, writeStored } from "./site/storage.js";
import { loadLanguage, t } from "./site/text.js";

/** @typedef {import("./net/context.js").SiteContext} SiteContext */
/**
 * @typedef {{page: (site: SiteContext, signal: AbortSignal, part: string) => HTMLElement}}
 *   PageModule
 */

// By then the page has all that it needs, and other downloads do not hold it up.
const SETTLED_MS = 2000;

const tablePage = () => import("./table/page.js");
const accountPage = () => import("./account/page.js");

/**
 * Each route is a path pattern, a loader for its page module, and an optional extra style sheet.
 * @type {[RegExp, () => Promise<PageModule>, string?][]}
 */
const ROUTES = [
  [/^t\/([^/]+)$/, tablePage],
  [/^g\/([^/]+)$/, () => import("./lobby/game-page.js")],
  [/^r\/([^/]+)$/, () => import("./replay/page.js"), "replay"],
  [/^p\/([^/]+)$/, () => import("./records/profile.js"), "records"],
  [/^top(?:\/([^/]+))?$/, () => import("./records/leaderboards.js"), "records"],
  [/^offline$/, () => import("./offline/page.js"), "offline"],
  [/^offline\/([^/]+)$/, () => import("./offline/table-page.js"), "offline"],
  [/^e\/([^/]+)$/, () => import("./events/page.js")],
  [/^events$/, () => import("./events/list-page.js")],
  [/^events\/new$/, () => import("./events/create-page.js")],
  [/^daily(?:\/([^/]+))?$/, () => import("./events/daily-page.js")],
  [/^account$/, accountPage],
  [/^moderation(?:\/([^/]+))?$/, () => import("./moderation/page.js"), "moderation"],
  [/^(?:index\.html)?$/, () => import("./lobby/page.js")],
  [/^/, async () => ({ page: missingPage })],
];

function unavailablePage() {
  const retry = el("button", { class: "primary", onclick: () => location.reload() }, t("retry"));
  return messagePage(t("refusal.unavailable"), retry);
}

/**
 * Loads the list of games the first time that the player is allowed to read it.
 * @param {SiteContext} site
 */
async function ensureGamesLoaded(site) {
  if (site.games.length || !site.session.admitted) return;
  try {
    site.games = await loadCatalog();
  } catch (error) {
    if (!(error instanceof Refusal && error.answer.code === "unauthorized")) throw error;
    site.session.handleRejection(error);
  }
}

/**
 * Loads the page for a path. On a members-only site, a signed-out player gets the sign-in page at
 * every path, and the page they asked for once they have signed in.
 */
async function findPage(/** @type {SiteContext} */ site, /** @type {string} */ path) {
  try {
    const [pattern, load, style] = ROUTES.find(([each]) => each.test(path)) ?? ROUTES[0];
    const [pageModule] = await Promise.all([
      load(),
      style && loadStyle(style),
      ensureGamesLoaded(site),
    ]);
    const { page } = site.session.admitted ? pageModule : await accountPage();
    return (/** @type {AbortSignal} */ signal) => {
      showQueueStatus(site, signal);
      return page(site, signal, pattern.exec(path)?.[1] ?? "");
    };
  } catch {
    return unavailablePage;
  }
}

/** @param {About} about */
async function start(about) {
  const session = new Session(about);
  const matchmaker = new Matchmaker(session);
  const site = { about, games: [], session, matchmaker };
  const updateBar = () => updateSiteBar(about.name, session, matchmaker.pendingCount);
  updateBar();
  session.addEventListener("change", updateBar);
  matchmaker.addEventListener("change", updateBar);
  session.connection.addEventListener("state", () =>
    showConnectionStatus(session.connection.outage),
  );
  // Preload the table page: a match can start at any moment, with its clock already running, and a
  // newcomer who is typing a name is one tap from a table.
  const preloadTable = () => tablePage().catch(() => null);
  session.connection.addEventListener("online", preloadTable, { once: true });
  addEventListener("input", preloadTable, { once: true });

  await requestEmbedderSignIn(about, session);
  session.addEventListener("switch", redrawPage);
  // A table shows the names that its seats have, and must not be redrawn under a move.
  session.addEventListener("renamed", () => currentPath().startsWith("t/") || redrawPage());
  followSettings();
  session.resume();
  startRouter((path) => findPage(site, path));
  writeStored("site_name", about.name);
  if (about.development) return;
  setTimeout(prepareForOffline, SETTLED_MS);
  if ("serviceWorker" in navigator)
    setTimeout(loadNotifier, settings.notify ? 0 : SETTLED_MS, site);
}

/** @param {SiteContext} site */
async function loadNotifier(site) {
  (await import("./notifications/notifier.js").catch(() => null))?.startNotifier(site);
}

async function prepareForOffline() {
  await registerServiceWorker();
  // An update runs Python for a moment, which a phone should not do beside a game.
  if (readStored("offline", false) && currentPath() === "")
    await import("./offline/download.js").then((it) => it.keepCurrent()).catch(() => null);
}

applySettings();
trackInputMethod();
const [about] = await Promise.all([loadAbout().catch(() => null), loadLanguage()]);
if (about) await start(about);
else {
  await import("./offline/unreachable.js")
    .then(({ startWithoutSite }) => startWithoutSite())
    .catch(() => byId("page").append(unavailablePage()));
}
