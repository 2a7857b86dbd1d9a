import { cardElement } from "../cards/face.js";
import { el } from "../site/dom.js";
import { currentLanguage, gameText } from "../site/text.js";

const HANDS = [
  ["TD", "2C", "JH"],
  ["AS", "KH", "QS"],
  ["7H", "7C", "7D"],
  ["9S", "TS", "JS"],
  ["QD", "KD", "AD"],
];

/** A picture for any game: three of its cards, or its initials as tiles. @param {Game} game */
export function emblem(game) {
  const { deck, id } = game;
  let pieces;
  if (deck?.length) {
    const hash = [...id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
    const hand = HANDS[hash % HANDS.length];
    const ordinary = deck === "54" ? ["AS", "KH", "BJ"] : hand;
    const cards = Array.isArray(deck) ? [...new Set(deck)].slice(-3) : ordinary;
    pieces = cards.map((card) => cardElement(card, game));
  } else {
    const words = gameText(game, game.name).toLocaleUpperCase(currentLanguage()).split(" ");
    const longest = words.find((word) => word.length <= 4) ?? words.map(([first]) => first);
    const letters = longest.length > 1 ? [...longest] : [...words[0]].slice(0, 3);
    pieces = letters.map((letter, place) => el("span", { class: `tile seat-${place}` }, letter));
  }
  return el("span", { class: "emblem", "aria-hidden": true }, ...pieces);
}
