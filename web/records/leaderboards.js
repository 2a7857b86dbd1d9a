import { emblem } from "../lobby/emblem.js";
import { PlayerSearch } from "../lobby/player-search.js";
import { loadLeaderboard } from "../net/api.js";
import { el } from "../site/dom.js";
import { frame, setTitle, whenRead } from "../site/frame.js";
import { portrait } from "../site/people.js";
import { pageLink } from "../site/router.js";
import { gameName, t } from "../site/text.js";
import { pageNumber, pager } from "./pager.js";

/** @typedef {import("../main.js").Site} Site */

const PAGE_SIZE = 20;
const OVERVIEW_SIZE = 5;

/** Every game's best, or with `id` one game's whole board. */
export function page(
  /** @type {Site} */ site,
  /** @type {AbortSignal} */ _signal,
  /** @type {string} */ id,
) {
  const { games, session } = site;
  setTitle(id ? `${gameName(games, id)} · ${t("top")}` : t("top"));
  const search = new PlayerSearch((player) => personLink(player, "button"));
  /** @param {string} path @param {string} label @param {boolean} here */
  const tab = (path, label, here) =>
    pageLink(path, { "aria-current": here ? "page" : null }, label);
  const tabs = games.map((game) => tab(`top/${game.id}`, gameName(games, game.id), game.id === id));
  const reading = id ? wholeBoard(site, id) : overview(site);
  return whenRead(
    reading.then((boards) =>
      frame(
        "leaderboards",
        el("div", { class: "page-head" }, el("h1", {}, t("top")), search.element),
        el(
          "nav",
          { class: "tabs", "aria-label": t("game") },
          tab("top", t("top.all"), !id),
          ...tabs,
        ),
        boards,
        !session.player?.account &&
          el(
            "p",
            { class: "hint" },
            `${t("top.members")} `,
            pageLink("account", {}, t("account.register")),
          ),
      ),
    ),
  );
}

/** @param {Site} site */
async function overview(site) {
  const reading = site.games.map(async ({ id }) => ({
    id,
    ...(await loadLeaderboard(id, 0, OVERVIEW_SIZE)),
  }));
  const fullest = (await Promise.all(reading)).sort((one, other) => other.total - one.total);
  const boards = fullest.map(({ id, players, total }) => {
    const all = pageLink(`top/${id}`, { class: "button quiet" }, t("top.whole", { count: total }));
    return board(site, id, players, ["rating"], total > OVERVIEW_SIZE ? all : null);
  });
  return el("div", { class: "boards" }, ...boards);
}

/** @param {Site} site @param {string} id */
async function wholeBoard(site, id) {
  const { players, total } = await loadLeaderboard(id, (pageNumber() - 1) * PAGE_SIZE, PAGE_SIZE);
  const columns = /** @type {const} */ (["played", "won", "drawn", "lost", "rating"]);
  return board(site, id, players, columns, pager(`top/${id}`, total, PAGE_SIZE));
}

/**
 * @param {Site} site @param {string} id @param {Ranked[]} players
 * @param {readonly (keyof Stats)[]} columns @param {HTMLElement | null} foot
 */
function board({ games, session }, id, players, columns, foot) {
  const game = games.find((each) => each.id === id);
  /** @param {keyof Stats} name */
  const heading = (name) =>
    el("th", { class: `of-${name}` }, t(name === "rating" ? name : `tally.${name}`));
  const rows = players.map((player) =>
    el(
      "tr",
      { "aria-current": player.id === session.player?.id, "data-rank": player.rank },
      el("td", { class: "rank" }, el("span", {}, String(player.rank))),
      el("th", { scope: "row" }, personLink(player, "person")),
      ...columns.map((name) => el("td", { class: `of-${name}` }, String(player[name]))),
    ),
  );
  const headings = [el("th", { class: "rank" }, t("top.rank")), el("th", {}, t("top.player"))];
  const top = el("thead", {}, el("tr", {}, ...headings, ...columns.map(heading)));
  return el(
    "section",
    { class: "panel game-record board" },
    el("header", {}, game && emblem(game, games), el("h2", {}, gameName(games, id))),
    rows.length
      ? el("table", { class: "figures" }, top, el("tbody", {}, ...rows))
      : el("p", { class: "hint" }, t("top.empty")),
    foot,
  );
}

/** @param {Player} player @param {string} kind */
function personLink(player, kind) {
  return pageLink(`p/${player.id}`, { class: kind }, portrait(player), el("bdi", {}, player.name));
}
