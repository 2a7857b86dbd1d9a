import { gameText, t } from "../site/text.js";

export const RANKS = "A23456789TJQK";
/** @type {Record<string, string>} The selector after each keeps phones from drawing an emoji. */
export const SUIT_SIGNS = { C: "♣\uFE0E", D: "♦\uFE0E", H: "♥\uFE0E", S: "♠\uFE0E" };

/** @param {string} card */
export const isOrdinary = (card) => /^[A2-9TJQK][CDHS]$/.test(card);
/** @param {string} card */
export const isJoker = (card) => card === "BJ" || card === "LJ";
/** @param {string} card */
export const rankSign = (card) => card[0].replace("T", "10");

/** @param {string} card @param {Game} game */
export function ownFace(card, game) {
  return Object.hasOwn(game.faces, card) ? game.faces[card] : undefined;
}

/** A card in full, as a screen reader should say it. @param {string} card @param {Game} game */
export function cardName(card, game) {
  const face = ownFace(card, game);
  if (face) return gameText(game, face.label);
  if (isJoker(card)) return t(`card.${card}`);
  if (!isOrdinary(card)) return card;
  const rank = "AJQK".includes(card[0]) ? t(`rank.${card[0]}`) : rankSign(card);
  return t("card.name", { rank, suit: t(`suit.${card[1]}`) });
}

/** A deck may repeat a card, so a key is the card and which of its copies this is. */
export function keysOf(/** @type {string[]} */ cards) {
  return cards.map(
    (card, place) => `${cards.slice(0, place).filter((each) => each === card).length}/${card}`,
  );
}

/** @param {string} key */
export const cardOf = (key) => key.slice(key.indexOf("/") + 1);
