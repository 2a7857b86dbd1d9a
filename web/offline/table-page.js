import { SavedSetup } from "../lobby/saved-setup.js";
import { TableSubscription } from "../net/table-subscription.js";
import { el } from "../site/dom.js";
import { messagePage } from "../site/page-layout.js";
import { Refusal } from "../site/refusal.js";
import { navigate, pageLink, redrawPage } from "../site/router.js";
import { whenServiceWorkerRuns } from "../site/service-worker.js";
import { readStored } from "../site/storage.js";
import { t } from "../site/text.js";
import { TableController } from "../table/controller.js";
import { TableModel } from "../table/model.js";
import { Chat } from "../table/room/chat.js";
import { readDownload } from "./download.js";
import { pythonFor } from "./python.js";
import { dropSaved } from "./saved-games.js";

/** @typedef {import("../net/context.js").SiteContext} SiteContext */

const otherGames = () => pageLink("offline", { class: "button" }, t("games.all"));

/**
 * Goes on with the game's unfinished table, or deals a new one.
 * @param {unknown} _site @param {AbortSignal} signal @param {string} id
 */
export function page(_site, signal, id) {
  const element = el("div", { class: "offline-table" });
  /** @param {HTMLElement} content */
  const show = (content) => element.firstChild === content || element.replaceChildren(content);
  /** @param {string} message */
  const showFault = (message) => {
    const buttons = el("div", { class: "pair" }, otherGames(), dealButton(id, "offline.new"));
    if (!signal.aborted) show(messagePage(message, buttons));
  };
  show(messagePage(t("offline.starting"), el("progress", { "aria-label": t("loading") })));
  play(id, signal, show, showFault).catch((error) => {
    if (error instanceof Refusal) return showFault(error.message);
    showFault(t("refusal.offline_fault"));
    throw error;
  });
  return element;
}

/** @param {string} game @param {string} label */
function dealButton(game, label) {
  const onclick = () => dropSaved(game).then(redrawPage);
  return el("button", { class: "primary", onclick }, t(label));
}

/**
 * @param {string} id @param {AbortSignal} signal
 * @param {(content: HTMLElement) => void} show @param {(message: string) => void} showFault
 */
async function play(id, signal, show, showFault) {
  const download = await readDownload();
  const { game, entry } = download?.games.find((each) => each.game.id === id) ?? {};
  if (!download || !game || !entry) return signal.aborted || navigate("offline");
  // Without it the download cannot be read. If it never runs, Python fails and says so.
  await whenServiceWorkerRuns().catch(() => null);
  if (signal.aborted) return;
  const python = pythonFor(download.files);
  python.addEventListener("failed", () => showFault(t("refusal.offline_fault")), { signal });
  signal.addEventListener("abort", () => python.request("unwatch").catch(() => null));
  const setup = new SavedSetup(game, entry.usual_seats);
  const name = readStored("name", "") || t("offline.unnamed");
  const { table } = await python.request("open", { ...setup.table(setup.seats - 1), name });
  if (signal.aborted) return;

  // A table with only bots asks nothing more of the site than its connection.
  const session = Object.assign(new EventTarget(), { connection: python });
  const parts = { session, matchmaker: new EventTarget() };
  const site = /** @type {SiteContext} */ (/** @type {unknown} */ (parts));
  const chat = new Chat(site.session, table, signal);
  const exits = {
    home: "offline",
    state: (/** @type {TableModel} */ { view }) => [view.status],
    primaryButtons: () => [otherGames(), dealButton(id, "play_again")],
    secondaryButtons: () => [],
  };
  /** @type {TableController | undefined} */
  let controller;
  /** @param {import("../net/table-subscription.js").TableUpdate} update */
  const draw = (update) => {
    const model = new TableModel(game, update.room, update.view);
    const rewatch = () => subscription.watch();
    controller ??= new TableController(site, table, model, chat, rewatch, signal, exits);
    show(controller.element);
    controller.applyUpdate(model, update);
    if (update.view.status !== "playing") dropSaved(id);
  };
  const onClosed = (/** @type {Refusal} */ { message }) => showFault(message);
  const subscription = new TableSubscription(
    site.session.connection,
    table,
    signal,
    draw,
    onClosed,
  );
}
