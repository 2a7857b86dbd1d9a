import { gameIcon } from "../lobby/game-icon.js";
import { SavedSetup } from "../lobby/saved-setup.js";
import { levelField, optionFields, seatsField } from "../lobby/setup-fields.js";
import { openDialog } from "../site/dialog.js";
import { el, icon, setChildren } from "../site/dom.js";
import { asyncPage, pageLayout, setTitle } from "../site/page-layout.js";
import { navigate, redrawPage } from "../site/router.js";
import { gameText, t } from "../site/text.js";
import { readDownload, removeDownload } from "./download.js";
import { downloadPanel } from "./download-panel.js";
import { pythonFor } from "./python.js";
import { dropSaved, savedGames } from "./saved-games.js";

/**
 * Lists the downloaded games, or offers them. With no `site`, it first says what must wait.
 * @param {import("../net/context.js").SiteContext | null} site @param {AbortSignal} signal
 */
export function page(site, signal) {
  setTitle(t("offline.title"));
  return asyncPage(build(site !== null, signal));
}

/** @param {boolean} connected @param {AbortSignal} signal */
async function build(connected, signal) {
  const download = await readDownload().catch(() => undefined);
  const offer = connected && "caches" in globalThis && (await downloadPanel(download, signal));
  // Python is started now, so that it is ready by the time a game has been chosen.
  if (download && !signal.aborted) pythonFor(download.files);
  const onclick = () => removeDownload().then(redrawPage);
  return pageLayout(
    "narrow offline",
    connected ? el("h1", {}, t("offline.title")) : noConnection(Boolean(download)),
    offer,
    connected && !offer && !download && el("p", { class: "panel" }, t("offline.not_offered")),
    download && (await gameList(download.games)),
    download && el("p", { class: "hint" }, t("offline.unrated")),
    download && connected && el("button", { class: "quiet", onclick }, t("offline.remove")),
  );
}

/** @param {boolean} hasGames */
function noConnection(hasGames) {
  const offered = "caches" in globalThis && t("offline.none.download");
  return el(
    "div",
    { class: "panel form-stack" },
    el("h1", {}, t("offline.none")),
    el("p", {}, t("offline.none.waits"), " ", hasGames ? t("offline.none.games") : offered),
    el("button", { class: !hasGames && "primary", onclick: () => location.reload() }, t("retry")),
  );
}

/** @param {OfflineGame[]} games */
async function gameList(games) {
  const saved = await savedGames();
  /** @param {OfflineGame} each */
  const row = ({ game, entry }) => {
    const [name, unfinished] = [gameText(game, game.name), saved.includes(game.id)];
    const more = el(
      "span",
      { class: "game-facts" },
      t(unfinished ? "offline.left" : "offline.setup"),
    );
    const words = el("span", { class: "game-text" }, el("strong", {}, name), more);
    const label = t(unfinished ? "offline.continue.game" : "offline.play.game", { game: name });
    const play = { class: "play-now", "aria-label": label, title: label };
    return el(
      "li",
      { class: "game", "data-game": game.id },
      el(
        "button",
        { class: "game-setup", onclick: () => openSetup({ game, entry }, unfinished) },
        gameIcon(entry),
        words,
      ),
      el("button", { ...play, onclick: () => navigate(`offline/${game.id}`) }, icon("play")),
    );
  };
  /** @param {string} title @param {OfflineGame[]} members */
  const group = (title, members) =>
    members.length > 0 && el("section", {}, el("h2", {}, title), el("ul", {}, ...members.map(row)));
  const left = games.filter(({ game }) => saved.includes(game.id));
  const others = games.filter((each) => !left.includes(each));
  return el(
    "div",
    { class: "games" },
    group(t("offline.continue"), left),
    group(t("play_bot"), others),
  );
}

/** @param {OfflineGame} chosen @param {boolean} unfinished */
function openSetup({ game, entry }, unfinished) {
  const setup = new SavedSetup(game, entry.usual_seats);
  const options = el("div", {}, ...optionFields(setup));
  const drawOptions = () => setChildren(options, ...optionFields(setup));
  const open = () => navigate(`offline/${game.id}`);
  const deal = () => dropSaved(game.id).then(open);
  openDialog(
    gameText(game, game.name),
    [
      el("p", { class: "hint" }, gameText(game, game.summary)),
      seatsField(setup, t("players"), drawOptions),
      levelField(setup),
      options,
    ],
    [
      el("button", { class: !unfinished && "primary", onclick: deal }, t("offline.new")),
      unfinished && el("button", { class: "primary", onclick: open }, t("offline.continue")),
    ],
  );
}
