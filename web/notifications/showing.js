// The page's side of service-worker/notifications.js.

import { loadCatalog } from "../net/api.js";
import { currentPath, navigate, siteRoot } from "../site/router.js";
import { ALERT_KINDS, notifiesOf } from "../site/settings.js";
import { currentLocale, gameName, t } from "../site/text.js";

let keptLocale = "";
/**
 * Words and messages go in order, so that an older standing never closes a newer one's alert.
 * @type {Promise<unknown>}
 */
let sending = Promise.resolve();

export function answerServiceWorker() {
  navigator.serviceWorker.addEventListener("message", ({ data, ports }) => {
    if (data === "where") ports[0].postMessage({ path: currentPath(), hidden: document.hidden });
    else if (data.open) navigate(data.open);
  });
}

/** Leaves the service worker the texts and the games' names in the player's language. */
export function keepWords(/** @type {CatalogEntry[]} */ loaded) {
  if (keptLocale === currentLocale()) return;
  keptLocale = currentLocale();
  sending = sending.then(() => writeWords(loaded)).catch(() => (keptLocale = ""));
}

/** @param {CatalogEntry[]} loaded */
async function writeWords(loaded) {
  const games = loaded.length ? loaded : await loadCatalog();
  /** @type {NotificationWords} */
  const words = {
    locale: currentLocale(),
    games: Object.fromEntries(games.map(({ id }) => [id, gameName(games, id)])),
    kinds: Object.fromEntries([...ALERT_KINDS, "over"].map((kind) => [kind, t(`alert.${kind}`)])),
  };
  const cache = await caches.open(`parlour.notifications:${siteRoot.pathname}`);
  await cache.put(new URL("notification-words", siteRoot), Response.json(words));
}

/**
 * Raises a notification, if this tab is hidden and the player wants that kind.
 * @param {ShownAlert} alert @returns {Promise<boolean>} Whether it did.
 */
export async function showIfHidden(alert) {
  if (!document.hidden || !notifiesOf(alert.kind === "over" ? "turn" : alert.kind)) return false;
  await send({ alert });
  return true;
}

/** @param {StaleNotifications} stale */
export function closeNotifications(stale) {
  send({ stale });
}

/** @param {{alert: ShownAlert} | {stale: StaleNotifications}} message */
function send(message) {
  const ready = sending.then(() => navigator.serviceWorker.ready);
  sending = ready.then(({ active }) => active?.postMessage(message));
  return sending;
}
