import { cardElement } from "../cards/face.js";
import { cardName } from "../cards/names.js";
import { el } from "../site/dom.js";

// A note is a `show` or a `sheet`.

/** @typedef {import("./scene.js").Scene} Scene */

const GLANCE_CARDS = 5;

/** @param {Scene} scene @param {Note} note */
export function noteElement(scene, note) {
  const title = note.title && el("h3", {}, ...scene.rich(note.title));
  const body = note.effect === "show" ? showRows(scene, note) : [sheetTable(scene, note)];
  return el("div", { class: "note" }, title, ...body);
}

/** @param {Note} note */
export const isCleared = (note) => !(note.effect === "show" ? note.groups : note.columns)?.length;

/** The last aside that is small enough to leave lying on the table. @param {Scene} scene */
export function smallAside(scene) {
  const shows = scene.notes.filter((note) => note.effect === "show");
  const asides = shows.filter(({ style }) => style !== "spotlight");
  return asides.findLast((show) => cardsOf(show).length <= GLANCE_CARDS);
}

/** @param {Show} show */
export const cardsOf = ({ groups = [] }) => groups.flatMap((group) => group.cards);

/** @param {Scene} scene @param {string[]} cards */
export function cardRun(scene, cards) {
  const names = cards.map((card) => cardName(card, scene.game)).join(", ");
  const faces = cards.map((card) => cardElement(card, scene.game));
  return el("span", { class: "run", role: "img", "aria-label": names || "–" }, ...faces);
}

/** Groups are gathered under the seat they belong to. @param {Scene} scene @param {Show} show */
function showRows(scene, { groups = [] }) {
  return [...new Set(groups.map((group) => group.seat))].map((seat) => {
    const figures = groups
      .filter((group) => group.seat === seat)
      .map(({ label, cards }) => {
        const caption = label && el("figcaption", {}, ...scene.rich(label));
        return el("figure", {}, cardRun(scene, cards), caption);
      });
    const owner = seat != null && el("bdi", { class: scene.colour(seat) }, scene.name(seat));
    return el("div", { class: "shown" }, owner, el("div", {}, ...figures));
  });
}

/** @param {Scene} scene @param {Sheet} sheet */
function sheetTable(scene, { columns, rows, highlight = [] }) {
  const headings = columns.map((column) =>
    el(scene.plain(column) ? "th" : "td", {}, ...scene.rich(column)),
  );
  const body = rows.map((values, row) => {
    const cells = values.map((value, col) => {
      const marked = highlight.some((cell) => cell[0] === row && cell[1] === col);
      const content = marked ? [el("mark", {}, ...scene.rich(value))] : scene.rich(value);
      const heads = col === 0 && scene.plain(value) !== "";
      return heads ? el("th", { scope: "row" }, ...content) : el("td", {}, ...content);
    });
    return el("tr", {}, ...cells);
  });
  return el("table", {}, el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...body));
}
