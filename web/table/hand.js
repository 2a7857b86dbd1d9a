import { cardFace } from "../cards/face.js";
import { cardName, cardOf, keysOf } from "../cards/names.js";
import { arrange, el, refill, setAttributes } from "../site/dom.js";
import { announce } from "../site/notices.js";
import { t } from "../site/text.js";
import { followDrag } from "./drag.js";
import { layOutHand, needsTwoRows } from "./hand-layout.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./hand-layout.js").Spot} Spot */

const tall = matchMedia("(min-height: 560px)");

/** The viewer's own cards, to tap, drag or work by keyboard. What a pick means is up to `picker`. */
export class Hand {
  /** @type {Map<string, HTMLElement>} In the order shown. */
  #cards = new Map();
  /** @type {Map<string, Spot>} */
  #spots = new Map();
  /** @type {{key: string, spot: Spot, order: string[] | null} | null} */
  #drag = null;
  /** @type {Show | undefined} */
  #show;
  /** @type {string[]} */
  #held = [];
  #twoRows = false;
  #tabStop = 0;
  #labels = el("div", { class: "run-labels", "aria-hidden": true });
  #scene;
  #order;
  #picker;
  heap = el("div", { class: "heap" });

  /**
   * @param {Scene} scene @param {string} name @param {import("./hand-order.js").HandOrder} order
   * @param {import("../controls/card-picker.js").CardPicker} picker
   */
  constructor(scene, name, order, picker) {
    this.name = name;
    this.#scene = scene;
    this.#order = order;
    this.#picker = picker;
    const attributes = { class: "hand", role: "toolbar", "aria-label": t("your_hand") };
    this.element = el("div", { ...attributes, "data-zone": name }, this.heap, this.#labels);
    picker.addEventListener("change", () => this.#mark());
    // A frame later, since laying out changes the height of the element that is observed.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#layOut()));
    observer.observe(this.element);
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    this.#held = keysOf(scene.view.zones[this.name].cards ?? []);
    this.#show = Object.values(scene.view.shows ?? {}).find(({ style }) => style === "hand");
    this.#picker.keepOnly(this.#held);
    if (this.#drag && !this.#held.includes(this.#drag.key)) this.#drag = null;
    this.#layOut();
  }

  /** The game's title for the hand, unless a label over the cards already says the same. */
  get title() {
    const title = this.#show?.title ?? "";
    const words = this.#scene.plain(title);
    return this.runs.some(({ label }) => this.#scene.plain(label) === words) ? "" : title;
  }

  get mode() {
    return this.#order.mode(this.#show);
  }

  /** The cards as they lie, under their labels. */
  get runs() {
    return this.#order.runs(this.#held, this.#show);
  }

  sortNextWay() {
    this.#order.nextMode(this.#show);
    this.#layOut();
  }

  #layOut() {
    const wanted = this.#drag?.order;
    const preview = wanted && [...new Set([...wanted, ...this.#held])];
    const runs = preview
      ? [{ keys: preview.filter((key) => this.#held.includes(key)) }]
      : this.runs;
    const keys = runs.flatMap((run) => run.keys);
    const width = this.heap.clientWidth;
    // An empty box that the style sheet makes one card wide.
    const card = this.#labels.offsetWidth;
    this.#twoRows = tall.matches && needsTwoRows(keys.length, width, card, this.#twoRows);
    const { spots, labels, height } = layOutHand(runs, width, card, this.#twoRows);
    const hadFocus = this.heap.contains(document.activeElement);

    const cards = keys.map((key) => this.#cards.get(key) ?? this.#newCard(key, spots.get(key)));
    this.#cards = new Map(keys.map((key, place) => [key, cards[place]]));
    this.#spots = spots;
    if (!this.#drag) {
      arrange(this.heap, cards);
      this.heap.style.height = `${height}px`;
      // Cards that changed places in the document need a style to glide from.
      this.heap.getBoundingClientRect();
    }
    const upper = spots.get(keys[0])?.y ?? 0;
    keys.forEach((key, place) => {
      const spot = key === this.#drag?.key ? this.#drag.spot : spots.get(key);
      put(cards[place], spot);
      const row = spot && spot.y > upper + 20 ? 100 : 0;
      cards[place].style.zIndex = String(key === this.#drag?.key ? 999 : place + row);
    });
    refill(this.#labels, labels, () =>
      labels.map(({ label, x, y, width, level }) => {
        const element = el("span", {}, ...this.#scene.rich(label));
        const box = { left: `${x + width}px`, top: `${y}px`, minWidth: `${width}px` };
        Object.assign(element.style, box, { zIndex: level * 99 });
        return element;
      }),
    );
    this.#mark();
    if (hadFocus && !this.heap.contains(document.activeElement)) cards[this.#tabStop]?.focus();
  }

  #mark() {
    const cards = [...this.#cards];
    const focused = cards.findIndex(([, card]) => card === document.activeElement);
    this.#tabStop = focused >= 0 ? focused : Math.max(0, Math.min(this.#tabStop, cards.length - 1));
    const picking = this.#picker.picksFrom(this.name);
    cards.forEach(([key, card], place) => {
      const offered = picking && this.#picker.offers(key);
      card.classList.toggle("playable", offered);
      setAttributes(card, {
        tabindex: place === this.#tabStop ? 0 : -1,
        "aria-pressed": this.#picker.selected.has(key),
        "aria-disabled": picking && !offered,
      });
    });
  }

  /** @param {string} key @param {Spot | undefined} spot */
  #newCard(key, spot) {
    const { game } = this.#scene;
    const card = cardOf(key);
    const element = el(
      "button",
      {
        class: "card",
        "data-card": card,
        "aria-label": cardName(card, game),
        onclick: () => this.#picker.tap(key),
        onfocus: () => this.#mark(),
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#onKey(event, key),
        onpointerdown: (/** @type {PointerEvent} */ event) => this.#onPress(event, key),
      },
      cardFace(card, game),
    );
    put(element, spot);
    return element;
  }

  /** @param {KeyboardEvent} event @param {string} key */
  #onKey(event, key) {
    const keys = [...this.#cards.keys()];
    const place = keys.indexOf(key);
    const last = keys.length - 1;
    const goal = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: last }[event.key];
    if (goal === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (!event.shiftKey) return this.#cards.get(keys.at(goal % keys.length) ?? key)?.focus();
    if (goal < 0 || goal > last) return;
    this.#order.arrangeAs(keys.toSpliced(place, 1).toSpliced(goal, 0, key));
    this.#layOut();
    announce(t("hand.moved", { place: goal + 1, count: keys.length }));
  }

  /** @param {PointerEvent} press @param {string} key */
  #onPress(press, key) {
    const card = this.#cards.get(key);
    const origin = this.#spots.get(key);
    if (!card || !origin) return;
    const keys = [...this.#cards.keys()];
    const slots = [...this.#spots.values()];
    let overTable = false;
    followDrag(press, {
      move: (dx, dy) => {
        if (!this.#cards.has(key)) return;
        const spot = { x: origin.x + dx, y: origin.y + dy, angle: 0 };
        overTable = spot.y < -card.offsetHeight * 0.45;
        const distances = slots.map(({ x, y }) => Math.hypot(x - spot.x, y - spot.y));
        const nearest = distances.indexOf(Math.min(...distances));
        const stays = overTable || keys[nearest] === key;
        const order = keys.filter((each) => each !== key).toSpliced(nearest, 0, key);
        this.#drag = { key, spot, order: stays ? null : order };
        card.classList.add("dragged");
        this.#layOut();
      },
      end: (dropped) => {
        const drag = this.#drag;
        this.#drag = null;
        card.classList.remove("dragged");
        if (dropped && drag?.order) this.#order.arrangeAs(drag.order);
        else if (dropped && drag && overTable) this.#picker.drop(key);
        this.#layOut();
      },
    });
  }
}

/** @param {HTMLElement} card @param {Spot | undefined} spot */
function put(card, spot) {
  if (!spot) return;
  card.style.translate = `${spot.x}px ${spot.y}px`;
  card.style.rotate = `${spot.angle}deg`;
}
