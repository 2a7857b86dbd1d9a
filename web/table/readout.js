import { cardName, cardOf } from "../cards/names.js";
import { announce } from "../site/notices.js";
import { phrase, t } from "../site/text.js";
import { capital } from "./grid.js";

// The table in sentences, for the prompt and for screen readers.

/** @typedef {import("./scene.js").Scene} Scene */

/** @param {Scene} scene @param {string} zone */
export function describeZone(scene, zone) {
  const { count, cards = [], seats } = scene.view.zones[zone];
  const names = cards.map((card, place) => {
    const [name, seat] = [cardName(card, scene.game), seats?.[place]];
    return seat == null ? name : t("zone.owned", { zone: name, name: scene.name(seat) });
  });
  const size = `${scene.zoneName(zone)}: ${t("cards", { count })}`;
  if (!names.length) return size;
  const stacked = scene.spec(zone)?.layout === "stack";
  return `${size}, ${stacked ? t("zone.top", { card: names.at(-1) }) : names.join(", ")}`;
}

/** @param {Scene} scene @returns {Words} */
export function describeTurn(scene) {
  const { prompt, waiting, status } = scene.view;
  if (status !== "playing") return describeOutcome(scene);
  if (prompt) return prompt.text || t("your_turn");
  const who = waiting.filter((each) => each !== scene.me);
  return who.length ? phrase("waiting_for", { who }) : t("sending");
}

/** @param {Scene} scene */
export function describeOutcome(scene) {
  const { result } = scene.view;
  if (!result) return t("result.abandoned");
  const { winners } = result;
  if (winners.length === scene.seats.length && winners.length > 1) return t("result.draw");
  if (scene.me !== null && winners.includes(scene.me)) return t("result.won");
  if (!winners.length) return t("result.nobody");
  return t("result.winners", {
    who: winners.map((each) => scene.name(each)),
    count: winners.length,
  });
}

/**
 * The keys that have a screen reader read the game.
 * @param {() => Scene} scene @param {() => import("./felt.js").Felt | null} felt
 * @param {import("./log.js").Log} log
 */
export function readingKeys(scene, felt, log) {
  return {
    h: () => announce(describeHand(scene(), felt()?.hand ?? null)),
    t: () => announce(describeTable(scene())),
    s: () => announce(describeScores(scene())),
    l: () => announce(log.spokenLatest(scene())),
  };
}

/** @param {Scene} scene @param {import("./hand.js").Hand | null} hand */
function describeHand(scene, hand) {
  const runs = (hand?.runs ?? []).map(({ label, keys }) => {
    const cards = keys.map((key) => cardName(cardOf(key), scene.game)).join(", ");
    return label ? `${scene.spoken(label)}: ${cards}` : cards;
  });
  return `${t("your_hand")}: ${runs.join(". ") || t("cards", { count: 0 })}`;
}

/** @param {Scene} scene */
function describeTable(scene) {
  const { zones, grid = [] } = scene.view;
  const names = Object.keys(zones).filter((zone) => zone !== scene.hand && zones[zone].count);
  const rows = grid.map((row, place) => {
    const letters = [...row].map((letter) => (letter === "." ? t("cell.blank") : capital(letter)));
    return t("grid.row", { row: place + 1, letters });
  });
  const parts = [...names.map((zone) => describeZone(scene, zone)), ...rows];
  return [...spokenInfos(scene, null), ...parts].join(". ") || t("table.bare");
}

/** @param {Scene} scene */
function describeScores(scene) {
  const seats = scene.seats.map((seat) => {
    const badges = scene.badges(seat).map((badge) => scene.spoken(badge));
    return [scene.name(seat), ...spokenInfos(scene, seat), ...badges].join(", ");
  });
  return seats.join(". ");
}

/** @param {Scene} scene @param {number | null} seat */
function spokenInfos(scene, seat) {
  return scene.infos(seat).map(({ label, value }) => `${label} ${scene.spoken(value)}`);
}
