import { cardElement } from "../cards/face.js";
import { el, icon } from "../site/dom.js";
import { spell } from "../site/text.js";

const HANDS = [
  ["2C", "TD", "JH"],
  ["7S", "7H", "7C"],
  ["AS", "KH", "QS"],
  ["9D", "TD", "JD"],
];
const MOST_TILES = 4;

/**
 * A picture for any game: three of its cards, a short name as tiles, or two armies of pieces.
 * @param {Game} game @param {Game[]} games Neighbours in this list get different hands.
 */
export function emblem(game, games) {
  return el("span", { class: "emblem", "aria-hidden": true }, ...pieces(game, games.indexOf(game)));
}

/** @param {Game} game @param {number} place */
function pieces(game, place) {
  const { deck } = game;
  if (deck?.length) {
    const hand = HANDS[place % HANDS.length];
    const ordinary = deck === "54" ? hand.with(-1, "BJ") : hand;
    const cards = Array.isArray(deck) ? [...new Set(deck)].slice(-3) : ordinary;
    return cards.map((card) => cardElement(card, game));
  }
  const [word] = spell(game.name, game.strings.en ?? {}, String)
    .join("")
    .split(" ");
  if (word.length <= MOST_TILES) {
    const letters = [...word.toUpperCase()];
    return letters.map((letter, seat) => el("span", { class: `tile seat-${seat}` }, letter));
  }
  return [0, 0, 1, 1].map((seat) => el("span", { class: `piece seat-${seat}` }, icon("pawn")));
}
