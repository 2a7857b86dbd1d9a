// Shows and closes every notification, for pages and pushes alike, and opens its table on a tap.

// A visible page may be busy, but one that is frozen in the background never answers.
const ANSWER_MS = { visible: 5000, hidden: 700 };

let queue = Promise.resolve();

worker.addEventListener("push", (event) => {
  event.waitUntil(enqueue(() => showAlert(event.data?.json())));
});
worker.addEventListener("message", (event) => {
  if (event.data?.alert) event.waitUntil(enqueue(() => showAlert(event.data.alert)));
  if (event.data?.stale) event.waitUntil(enqueue(() => closeStale(event.data.stale)));
});
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.tag));
});

/**
 * Chromium forgets a notification if they are listed while it is being shown, and it can then be
 * neither tapped nor closed. The queue also makes two tabs with the same alert sound once.
 * @param {() => Promise<void>} work
 */
function enqueue(work) {
  queue = queue.catch(() => undefined).then(work);
  return queue;
}

/** @param {StaleNotifications} stale */
async function closeStale({ all, visiblePath, tablesWithAlerts }) {
  for (const each of (await worker.registration.getNotifications?.()) ?? []) {
    const dealtWith = each.data?.at && tablesWithAlerts && !tablesWithAlerts.includes(each.tag);
    if (all || visiblePath === `t/${each.tag}` || dealtWith) each.close();
  }
}

/** @param {ShownAlert} alert */
async function showAlert({ table, kind, game, at, players, deadline }) {
  const visible = (await sitePages()).filter((page) => page.visibilityState === "visible");
  const places = await Promise.all(visible.map(placeOf));
  if (places.some((place) => place?.path === `t/${table}` && !place.hidden)) return;
  const kept = await caches.match(new URL("notification-words", ROOT));
  /** @type {NotificationWords} */
  const words = (await kept?.json()) ?? { locale: "en", games: {}, kinds: {} };
  const time = new Date(deadline ?? 0).toLocaleString(words.locale, {
    weekday: "long",
    hour: "numeric",
    minute: "2-digit",
  });
  const names = players.filter((player) => !player.deleted).map((player) => player.name);
  const title = [words.games[game] ?? game, names.join(", ")].filter(Boolean).join(" · ");
  const [earlier] = await worker.registration.getNotifications({ tag: table });
  const options = {
    body: words.kinds[kind]?.replace("{time}", time),
    lang: words.locale,
    icon: new URL("art/icon-192.png", ROOT).href,
    tag: table,
    data: { at },
    renotify: !at || earlier?.data?.at !== at,
  };
  await worker.registration.showNotification(title, options);
}

/** Uses a page that is at that table, or else one that is at no table, or else a new one. */
async function openTable(/** @type {string} */ table) {
  const [wanted, pages] = [`t/${table}`, await sitePages()];
  const paths = (await Promise.all(pages.map(placeOf))).map((place) => place?.path);
  const idle = paths.findIndex((path) => path !== undefined && !/^(?:t|offline)\//.test(path));
  const page = pages[paths.indexOf(wanted)] ?? pages[idle];
  page?.postMessage({ open: wanted });
  await (page ? page.focus() : worker.clients.openWindow(new URL(wanted, ROOT)));
}

async function sitePages() {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.filter((page) => page.url.startsWith(ROOT.href));
}

/**
 * Asks a page where it is, since its `url` may still be the address at which it was loaded.
 * @param {WindowClient} page @returns {Promise<{path: string, hidden: boolean} | null>}
 */
function placeOf(page) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    page.postMessage("where", [port2]);
    setTimeout(resolve, ANSWER_MS[page.visibilityState], null);
  });
}
