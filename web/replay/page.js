import { loadReplay, loadReplayLog } from "../net/api.js";
import { showRefusal } from "../net/refusal.js";
import { openDialog } from "../site/dialog.js";
import { el, icon, iconButton } from "../site/dom.js";
import { messagePage, setTitle, whenRead } from "../site/frame.js";
import { cameFrom, go, keepInAddress, query } from "../site/router.js";
import { openSettings } from "../site/settings-dialog.js";
import { shareBox } from "../site/sharing.js";
import { t } from "../site/text.js";
import { bindKeys } from "../table/keys.js";
import { readingKeys } from "../table/readout.js";
import { Screen } from "./screen.js";
import { Transport } from "./transport.js";

/** @typedef {import("../main.js").Site} Site */

// Browsers limit how often a page may rewrite its address.
const ADDRESS_MS = 250;

/** @param {Site} site @param {AbortSignal} signal @param {string} id */
export function page(site, signal, id) {
  const seat = query("seat") ?? "all";
  return whenRead(
    loadReplay(id, seat).then((replay) => {
      const game = site.games.find((each) => each.id === replay.room.game);
      if (signal.aborted) return el("div");
      if (!game) return messagePage(t("refusal.unknown_game"));
      return player(site, signal, new Screen(game, replay), seat);
    }),
  );
}

/** @param {Site} site @param {AbortSignal} signal @param {Screen} screen @param {string} seat */
function player({ about }, signal, screen, seat) {
  const { table, frames } = screen.replay;
  const { scene } = screen;
  const name = scene.plain(scene.game.name);
  setTitle(`${t("replay")} · ${name}`);
  let timer = 0;
  const moment = () => ({ seat, move: String(transport.place) });
  /** @type {Transport} */
  const transport = new Transport(frames.length - 1, (place, stepped) => {
    clearTimeout(timer);
    timer = setTimeout(() => keepInAddress(moment()), ADDRESS_MS);
    return screen.show(place, stepped);
  });
  signal.addEventListener("abort", () => {
    transport.pause();
    clearTimeout(timer);
  });

  async function switchView() {
    const wanted = views.value;
    const replay = await loadReplay(table, wanted);
    if (signal.aborted || wanted !== views.value) return;
    [seat, screen.replay] = [wanted, replay];
    transport.seek(transport.place);
  }
  const views = el(
    "select",
    { "aria-label": t("replay.view"), onchange: () => switchView().catch(showRefusal) },
    el("option", { value: "all" }, t("replay.all")),
    ...scene.seats.map((value) =>
      el("option", { value, selected: String(value) === seat }, scene.name(value)),
    ),
  );
  transport.element.append(views);

  const share = () =>
    openDialog(t("replay.share"), [
      shareBox(about, `r/${table}?${new URLSearchParams(moment())}`),
      el(
        "button",
        { onclick: () => download(table).catch(showRefusal) },
        icon("download"),
        t("replay.download"),
      ),
      el("p", { class: "hint" }, t("replay.verify", { file: fileName(table) })),
    ]);
  const bar = el(
    "header",
    { class: "table-bar" },
    iconButton("back", t("back"), () => go(cameFrom())),
    el("h1", {}, `${name} · ${t("replay")}`),
    iconButton("log", t("record"), () => screen.panel.open()),
    iconButton("share", t("replay.share"), share),
    iconButton("settings", t("settings"), openSettings),
  );
  bindKeys(
    {
      ...readingKeys(
        () => screen.scene,
        () => screen.felt,
        screen.log,
      ),
      arrowleft: () => transport.seek(transport.place - 1),
      arrowright: () => transport.seek(transport.place + 1),
      home: () => transport.seek(0),
      end: () => transport.seek(frames.length),
      p: () => transport.toggle(),
    },
    signal,
  );
  const start = Number.parseInt(query("move") ?? "", 10) || 0;
  // Nothing has been shown yet, so even the first move is no step from it.
  transport.place = start;
  transport.seek(start);
  const parts = [bar, screen.element, transport.element, screen.panel.element];
  return el("div", { class: "table-page replay-page" }, ...parts);
}

/** @param {string} table */
const fileName = (table) => `parlour-${table}.json`;

/** Not a plain link, since behind a closed door the request must carry a token. */
async function download(/** @type {string} */ table) {
  const file = new Blob([JSON.stringify(await loadReplayLog(table))], { type: "application/json" });
  const href = URL.createObjectURL(file);
  el("a", { href, download: fileName(table) }).click();
  URL.revokeObjectURL(href);
}
