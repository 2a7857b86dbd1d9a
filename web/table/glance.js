import { cardRow } from "../cards/row.js";
import { openDialog } from "../site/dialog.js";
import { el, renderIfChanged } from "../site/dom.js";
import { noteElement } from "./notes.js";
import { hasTrick } from "./pile-contents.js";
import { place } from "./placing.js";
import { infoChip } from "./seat.js";
import { scoreTrack } from "./track.js";

/** @typedef {import("./model.js").TableModel} TableModel */

const MOST_ASIDE_CARDS = 5;
const LONG_INFO = 9;

/** @param {Show} show */
const cardsIn = ({ groups = [] }) => groups.flatMap((group) => group.cards);

/** @param {HTMLElement} parent */
const childrenOf = (parent) => /** @type {HTMLElement[]} */ ([...parent.children]);

/** @param {TableModel} model @param {Show} show */
function showButton(model, show) {
  const cards = cardsIn(show);
  const title = model.plain(show.title ?? "");
  const row = cardRow(cards, model.game);
  const onclick = () =>
    openDialog(title, [noteElement(model, { ...show, title: "" })]).classList.add("enlarged");
  const button = el("button", { class: "last-show", title, onclick }, row, el("small", {}, title));
  button.style.setProperty("--cards", String(cards.length));
  return button;
}

/** Keeps the room of the last trick, so that no seat moves when the first is won. */
function blankShow(/** @type {TableModel} */ model) {
  const blank = el("div", { class: "last-show blank" }, el("span", { class: "card" }), el("small"));
  blank.style.setProperty("--cards", String(model.seats.length));
  return blank;
}

/** Draws what is read at a glance: the table's infos, such as trumps, and the last trick. */
export class Glance {
  infos = el("div", { class: "infos" });
  shows = el("div", { class: "shows" });
  /** The infos as they first appeared, so that one that is cleared and set again keeps its place. */
  #order = /** @type {string[]} */ ([]);

  /** @param {TableModel} model @param {Show | null} lastTrick Drawn if the game shows nothing. */
  draw(model, lastTrick) {
    const { glance = [], infos, shows = {}, track } = model.view;
    const shared = model.infos(null);
    this.#order = [...new Set([...this.#order, ...shared.map(({ name }) => name)])];
    shared.sort((one, other) => this.#order.indexOf(one.name) - this.#order.indexOf(other.name));
    const pegs = track && model.seats.map((seat) => [model.name(seat), infos[`score:${seat}`]]);
    renderIfChanged(this.infos, [shared, glance, pegs], () =>
      shared.map((info) => {
        if (info.name === track) return scoreTrack(model, info);
        const chip = infoChip(model, info);
        chip.classList.toggle("large", glance.includes(info.name));
        chip.classList.toggle("long", model.plain(info.value).length > LONG_INFO);
        return chip;
      }),
    );
    const filled = Object.values(shows).filter((show) => cardsIn(show).length);
    const marked = filled.filter(({ style }) => style === "glance");
    const asides = filled.filter(
      (show) => (show.style ?? "aside") === "aside" && cardsIn(show).length <= MOST_ASIDE_CARDS,
    );
    const shown = marked.length ? marked : [lastTrick ?? [], asides].flat().slice(-1);
    renderIfChanged(this.shows, shown, () =>
      shown.length || !hasTrick(model)
        ? shown.map((show) => showButton(model, show))
        : [blankShow(model)],
    );
  }

  /** The size that each info and show needs. */
  get sizes() {
    /** @param {HTMLElement} parent */
    const measure = (parent) =>
      childrenOf(parent).map((it) => ({
        width: it.offsetWidth,
        height: it.offsetHeight,
        blank: it.matches(".blank"),
      }));
    return { infos: measure(this.infos), shows: measure(this.shows) };
  }

  /** @param {FeltLayout} layout */
  place(layout) {
    for (const part of /** @type {const} */ (["infos", "shows"])) {
      for (const [index, child] of childrenOf(this[part]).entries()) {
        const { x, y } = layout[part][index];
        place(child, { x, y });
      }
    }
  }
}
