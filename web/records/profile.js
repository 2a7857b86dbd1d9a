import { challenge, openChallengeOf } from "../lobby/challenge.js";
import { emblem } from "../lobby/emblem.js";
import { entryList, othersIn, resultEntry } from "../lobby/entry.js";
import { loadHistory, loadProfile } from "../net/api.js";
import { el, icon, iconButton } from "../site/dom.js";
import { frame, section, setTitle, whenRead } from "../site/frame.js";
import { portrait } from "../site/people.js";
import { pageLink } from "../site/router.js";
import { gameName, gameText, t } from "../site/text.js";
import { date } from "../site/times.js";
import { ratingChart } from "./chart.js";
import { pageNumber, pager } from "./pager.js";

/** @typedef {import("../main.js").Site} Site */

const PAGE_SIZE = 10;
const OUTCOMES = /** @type {const} */ (["won", "drawn", "lost"]);

/** @param {Site} site @param {AbortSignal} signal @param {string} id */
export function page(site, signal, id) {
  const offset = (pageNumber() - 1) * PAGE_SIZE;
  const reading = Promise.all([loadProfile(id), loadHistory(id, offset, PAGE_SIZE)]);
  return whenRead(
    reading.then(([profile, { games, total }]) => {
      if (!signal.aborted) setTitle(profile.name);
      const entries = games.map((past) => historyEntry(site, profile, past));
      const history = section(
        t("profile.history"),
        entries.length ? entryList(entries) : el("p", { class: "hint" }, t("profile.no_games")),
        pager(`p/${id}`, total, PAGE_SIZE),
      );
      history.classList.add("history");
      const played = new Set([...Object.keys(profile.stats), ...Object.keys(profile.bot_stats)]);
      const cards = [...played].map((game) => gameRecord(site, profile, game));
      const records = el("div", { class: "game-records" }, ...cards, awards(site, profile));
      // Someone who is leafing through the history has seen the rest.
      return frame(
        offset ? "profile leafing" : "profile",
        head(site, profile, total),
        records,
        history,
      );
    }),
  );
}

/** @param {Site} site @param {Profile} profile @param {number} count */
function head(site, profile, count) {
  const { id, name, account, joined } = profile;
  const since = t(account ? "profile.member" : "profile.guest", { date: date(joined) });
  const facts = el("p", { class: "hint" }, `${since} · ${t("profile.games", { count })}`);
  const onclick = () => openChallengeOf(site, profile);
  const way =
    id === site.session.player?.id
      ? !account && pageLink("account", { class: "button" }, t("account.register"))
      : el("button", { class: "primary", onclick }, icon("swords"), t("challenge"));
  const words = el("div", {}, el("h1", {}, el("bdi", {}, name)), facts);
  return el("div", { class: "panel person-head" }, portrait(profile), words, way);
}

/** @param {Site} site @param {Profile} profile @param {string} id */
function gameRecord({ games }, { stats, bot_stats, trends }, id) {
  const game = games.find((each) => each.id === id);
  const rated = stats[id];
  const rating = rated && [el("strong", {}, String(rated.rating)), el("small", {}, t("rating"))];
  return el(
    "section",
    { class: "panel game-record", "data-game": id },
    el(
      "header",
      {},
      game && emblem(game, games),
      el("h2", {}, gameName(games, id)),
      rating && pageLink(`top/${id}`, { class: "rating" }, ...rating),
    ),
    trends[id]?.length > 0 && ratingChart(trends[id]),
    tallies([
      [t("profile.people"), rated],
      [t("profile.bots"), bot_stats[id]],
    ]),
  );
}

/** @param {[string, Tally | undefined][]} rows */
function tallies(rows) {
  const columns = /** @type {const} */ (["played", ...OUTCOMES]);
  const headings = columns.map((name) => el("th", {}, t(`tally.${name}`)));
  const body = rows.map(([label, tally]) => {
    if (!tally) return null;
    const cells = columns.map((name) => el("td", {}, String(tally[name] ?? 0)));
    return el("tr", {}, el("th", { scope: "row" }, label), ...cells);
  });
  const top = el("thead", {}, el("tr", {}, el("td"), ...headings));
  return el("table", { class: "figures" }, top, el("tbody", {}, ...body));
}

/** @param {Site} site @param {Profile} profile */
function awards({ games }, { achievements }) {
  const items = achievements.map(({ game: id, name, label, table, at }) => {
    const game = games.find((each) => each.id === id);
    const title = el("strong", {}, game ? gameText(game, label) : name);
    const small = el("small", {}, `${gameName(games, id)} · ${date(at)}`);
    const words = el("span", { class: "entry-words" }, title, small);
    const medal = el("span", { class: "medal" }, icon("medal"));
    return el("li", { class: "entry" }, pageLink(`r/${table}`, {}, medal, words));
  });
  return items.length > 0 && section(t("profile.awards"), entryList(items));
}

/** @param {Site} site @param {Profile} profile @param {PastGame} past */
function historyEntry(site, profile, past) {
  const me = site.session.player?.id;
  const game = site.games.find((each) => each.id === past.game);
  const [rival, ...more] = othersIn(past);
  const only = more.length ? null : rival;
  const visit = only && t("profile.of", { name: only.name });
  const again = () => game && challenge(site, game, { opponent: only?.id });
  const ways = [
    only &&
      game &&
      profile.id === me &&
      iconButton("swords", t("challenge.player", { name: only.name }), again),
    only &&
      pageLink(
        `p/${only.id}`,
        { class: "button icon-button", "aria-label": visit, title: visit },
        icon("user"),
      ),
  ];
  const buttons = el(
    "span",
    { class: profile.id === me ? "entry-ways two" : "entry-ways" },
    ...ways,
  );
  return resultEntry(site.games, past, `r/${past.table}`, [buttons]);
}
