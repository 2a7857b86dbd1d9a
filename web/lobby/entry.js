import { el, icon } from "../site/dom.js";
import { pageLink } from "../site/router.js";
import { currentLocale, gameName, t } from "../site/text.js";
import { ago } from "../site/times.js";
import { emblem } from "./emblem.js";

/** @typedef {import("../site/dom.js").Child} Child */

const OUTCOME_ICONS = { won: "crown", lost: "close", drawn: "equal" };

/**
 * One table in a list.
 * @param {Game[]} games @param {string} id The game's.
 * @param {{path: string, who: string, detail?: string, tag?: Child, ways?: Child[]}} parts
 */
export function entry(games, id, { path, who, detail, tag, ways = [] }) {
  const game = games.find((each) => each.id === id);
  const small = el("small", {}, gameName(games, id), detail && "\u00a0· ", el("span", {}, detail));
  const words = el("span", { class: "entry-words" }, el("bdi", {}, who), small);
  const link = pageLink(path, {}, game && emblem(game, games), words, tag);
  return el("li", { class: "entry" }, link, ...ways);
}

/** @param {string} text */
export const tag = (text, kind = "") => el("span", { class: `tag ${kind}` }, text);

/** Those on the other side of a finished game, and beside the player. @param {PastGame} past */
export function othersIn({ players, seat }) {
  return players.filter((_, place) => place !== seat);
}

/** @param {Game[]} games @param {PastGame} past @param {string} path @param {Child[]} ways */
export function resultEntry(games, past, path, ways) {
  const { game, seat, result, outcome, ended } = past;
  const names = othersIn(past).map((player) => player?.name ?? t("bot"));
  const scores = [result.scores[seat], ...result.scores.toSpliced(seat, 1)].map((score) =>
    score.toLocaleString(currentLocale()),
  );
  const mark = tag(t(`outcome.${outcome}`), outcome);
  mark.prepend(icon(OUTCOME_ICONS[outcome]));
  const detail = `${scores.join("–")} · ${ago(ended)}`;
  return entry(games, game, { path, who: names.join(", ") || t("alone"), detail, tag: mark, ways });
}

/** @param {Child[]} entries */
export const entryList = (entries) => el("ul", { class: "entries" }, ...entries);
