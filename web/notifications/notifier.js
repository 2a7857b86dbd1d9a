import { currentPath } from "../site/router.js";
import { isNotifying } from "../site/settings.js";
import { Device } from "./device.js";
import { updateOffer } from "./offer.js";
import { answerServiceWorker, closeNotifications, keepWords, showIfHidden } from "./showing.js";

/**
 * Acts on the standing's alerts, on whichever page is open. It runs even where notifications are
 * off, since looking at a table here must keep the player's other devices quiet.
 * @param {import("../net/context.js").SiteContext} site
 */
export function startNotifier(site) {
  const { session, matchmaker } = site;
  const device = new Device(session);
  /** By table, the time of the last alert that has arrived, and of the last that was looked at. */
  const [arrived, seen] = [new Map(), new Map()];
  const lookingAt = (/** @type {string} */ table) =>
    !document.hidden && currentPath() === `t/${table}`;
  /** @param {Record<string, unknown>} fields */
  const acknowledge = (fields) =>
    session.connection.request("seen_alert", fields).catch(() => null);

  /** @param {ShownAlert} alert */
  async function handle(alert) {
    const { table, at } = alert;
    const isNew = arrived.get(table) !== at;
    arrived.set(table, at);
    if (lookingAt(table)) {
      if (seen.get(table) !== at) acknowledge({ table, at });
      seen.set(table, at);
    } else if (isNew && (await showIfHidden(alert)) && device.id) {
      acknowledge({ table, at, device: device.id });
    }
  }

  /** @param {boolean} fresh Whether a standing has just come, by which others can be closed. */
  function update(fresh = false) {
    const alerts = matchmaker.standing.alerts ?? [];
    updateOffer(site);
    if (isNotifying()) {
      if (session.admitted) keepWords(site.games);
      closeNotifications({
        visiblePath: document.hidden ? undefined : currentPath(),
        tablesWithAlerts: fresh ? alerts.map(({ table }) => table) : undefined,
      });
    }
    alerts.forEach(handle);
  }

  let standing = matchmaker.standing;
  matchmaker.addEventListener("change", () => {
    if (standing === matchmaker.standing) return;
    standing = matchmaker.standing;
    update(true);
  });
  for (const name of ["visibilitychange", "pageopen", "settingschange"])
    addEventListener(name, () => update(), { capture: true });
  answerServiceWorker();
  update();
}
