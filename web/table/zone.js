import { cardElement } from "../cards/face.js";
import { cardOf, keysOf } from "../cards/names.js";
import { arrange, el } from "../site/dom.js";
import { describeZone } from "./readout.js";
import { towards } from "./seating.js";

/** @typedef {import("./scene.js").Scene} Scene */

const MOST_BACKS = { stack: 3, fan: 13, row: 13, trick: 10 };
const STACK_FACES = 4;
const TILTS = [-3, 5, -7, 2, 8, -5];

/** Cards to look at: a stack, a fan, a row or a trick. */
export class Zone {
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  #count = el("span", { class: "count" });
  #caption = el("span", { class: "caption" });
  heap = el("span", { class: "heap" });

  /** @param {string} name @param {ZoneSpec} spec */
  constructor(name, spec) {
    this.name = name;
    this.spec = spec;
    const attributes = { class: `zone ${spec.layout}`, role: "img", "data-zone": name };
    this.element = el("div", attributes, this.heap, this.#count, this.#caption);
  }

  /** @param {Scene} scene @param {ZoneState} state */
  draw(scene, state = scene.view.zones[this.name]) {
    const { layout, visible } = this.spec;
    const seen = state.cards ?? [];
    const backs = Math.max(0, Math.min(state.count - seen.length, MOST_BACKS[layout]));
    const faces = keysOf(seen).slice(layout === "stack" ? -STACK_FACES : 0);
    const keys = [...Array.from({ length: backs }, (_, place) => `back ${place}`), ...faces];
    const cards = keys.map((key, place) => {
      return this.#cards.get(key) ?? cardElement(place < backs ? null : cardOf(key), scene.game);
    });
    this.#cards = new Map(keys.map((key, place) => [key, cards[place]]));

    cards.forEach(({ style }, place) => {
      const spread = cards.length > 1 ? place / (cards.length - 1) : 0.5;
      style.setProperty("--place", String(place));
      style.setProperty("--spread", String(spread));
      if (layout === "stack" && place >= backs) {
        // By depth in the whole stack, so that a card lies still when another lands on it.
        const tilt = TILTS[(state.count - cards.length + place) % TILTS.length];
        style.setProperty("--tilt", String(tilt));
      } else if (layout === "trick") {
        const seat = state.seats?.[place - backs];
        const { x, y } = seat == null ? { x: spread - 0.5, y: 0 } : towards(scene, seat);
        style.setProperty("--x", x.toFixed(3));
        style.setProperty("--y", y.toFixed(3));
      }
    });
    arrange(this.heap, cards);

    this.element.style.setProperty("--cards", String(cards.length));
    this.element.classList.toggle("empty", state.count === 0);
    this.element.classList.toggle("face-up", seen.length > 0);
    this.element.classList.toggle("public", visible === "all");
    this.element.setAttribute("aria-label", describeZone(scene, this.name));
    this.element.title = scene.zoneName(this.name);
    this.#count.textContent = state.count ? String(state.count) : "";
    this.#caption.textContent = scene.zoneLabel(this.name);
  }

  /** Leave the cards where they lie, for the caller to take away, and go on with none. */
  release() {
    const released = this.heap;
    released.classList.add("leaving");
    this.heap = el("span", { class: "heap" });
    released.before(this.heap);
    this.#cards = new Map();
    return released;
  }
}
