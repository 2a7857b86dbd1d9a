import { el, svg } from "../site/dom.js";
import { t } from "../site/text.js";
import { cardName, isJoker, isOrdinary, ownFace, rankSign } from "./names.js";

// A face is drawn on a 100 × 140 sheet.
const UPSIDE_DOWN = "rotate(180 50 70)";
/** @type {Record<string, [number[], number[]]>} Heights of the paired pips, and of the middle ones. */
const PIPS = {
  2: [[], [36, 104]],
  3: [[], [34, 70, 106]],
  4: [[38, 102], []],
  5: [[36, 104], [70]],
  6: [[34, 70, 106], []],
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[28, 56, 84, 112], [70]],
  T: [
    [28, 56, 84, 112],
    [42, 98],
  ],
};

/** @param {string} name @param {import("../site/dom.js").Attributes} [attributes] */
const art = (name, attributes) => svg("use", { href: `art/cards.svg#${name}`, ...attributes });

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size) {
  const turn = y > 70 ? 180 : 0;
  return art(suit, { transform: `translate(${x} ${y}) rotate(${turn}) scale(${size / 20})` });
}

/** A drawing and its twin, the other way up. @param {() => SVGElement[]} draw */
const bothWays = (draw) => [...draw(), svg("g", { transform: UPSIDE_DOWN }, ...draw())];

/** @param {string} sign */
function index(sign) {
  const squeezed = sign.length > 1 && { textLength: 26, lengthAdjust: "spacingAndGlyphs" };
  return svg("text", { class: "index", x: 16, y: 29, ...squeezed }, sign);
}

/** @param {string} card */
function ordinary(card) {
  const [rank, suit] = card;
  const corners = bothWays(() => [index(rankSign(card)), pip(suit, 15.5, 44, 20)]);
  if (rank === "A") return [...corners, art("wreath"), pip(suit, 50, 70, 38)];
  if (!PIPS[rank]) {
    return [art("frame"), ...bothWays(() => [art(rank), pip(suit, 83, 19, 12)]), ...corners];
  }
  const [paired, middle] = PIPS[rank];
  const size = paired.length === 0 ? 25 : paired.length > 2 ? 15 : 17;
  return [
    art("panel"),
    ...corners,
    ...paired.flatMap((y) => [pip(suit, 40.5, y, size), pip(suit, 59.5, y, size)]),
    ...middle.map((y) => pip(suit, 50, y, size)),
  ];
}

/** @param {string} card */
function joker(card) {
  const corner = () => [
    art(card === "BJ" ? "star" : "hollow-star", { x: 15, y: 17 }),
    ...[...t(`card.${card}.corner`)].map((letter, place) =>
      svg("text", { class: "upright", x: 13, y: 43 + place * 13 }, letter),
    ),
  ];
  return [art("jester"), ...bothWays(corner)];
}

/** @param {string} label @param {string} symbol */
function custom(label, symbol) {
  /** @param {string} text @param {string} kind @param {number} y @param {number} fits */
  const fitted = (text, kind, y, fits) => {
    const squeezed = [...text].length > fits && {
      textLength: 64,
      lengthAdjust: "spacingAndGlyphs",
    };
    return svg("text", { class: kind, x: 50, y, ...squeezed }, text);
  };
  return [
    svg("rect", { class: "wash", x: 12, y: 36, width: 76, height: 68, rx: 10 }),
    fitted(symbol, "symbol", 76, 2),
    fitted(label, "caption", 96, 9),
    ...bothWays(() => [index([...symbol].slice(0, 2).join(""))]),
  ];
}

/** The class that gives a card its colour. @param {string} card @param {Game} game */
export function inkOf(card, game) {
  const face = ownFace(card, game);
  if (face) return `ink-${face.color ?? "black"}`;
  if (isOrdinary(card)) return `ink-${card[1]}`;
  return card === "BJ" ? "ink-red" : "ink-black";
}

/** @param {string} card @param {Game} game */
export function cardFace(card, game) {
  const face = ownFace(card, game);
  const name = cardName(card, game);
  let parts;
  if (!face && isOrdinary(card)) parts = ordinary(card);
  else if (!face && isJoker(card)) parts = joker(card);
  else parts = custom(name, face?.symbol || [...name].slice(0, 2).join(""));
  const attributes = { class: inkOf(card, game), viewBox: "0 0 100 140", "aria-hidden": true };
  return svg("svg", attributes, ...parts);
}

/** A card to look at. Null is a back, which is the same for every card. */
export function cardElement(/** @type {string | null} */ card, /** @type {Game} */ game) {
  if (card === null) return el("span", { class: "card back" });
  return el("span", { class: "card", "data-card": card }, cardFace(card, game));
}
