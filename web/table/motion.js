import { cardElement } from "../cards/face.js";
import { el } from "../site/dom.js";

// The page always holds the true position. Motion only decorates it, so an update or a tap in the
// middle of a flight can neither be held up nor leave a wrong picture.

const FLIGHT_MS = 320;
const LINGER_MS = 1100;
const LONGEST_DEAL_MS = 700;
const MOST_GHOSTS = 3;
const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

const still = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{x: number, y: number, width: number}} Pose A card's centre and width on screen. */
/** @typedef {{heap: HTMLElement, element: HTMLElement}} Place */
/** @typedef {Map<string, {anchor: Pose | null, cards: Map<string, Pose>}>} Snapshot */

/** @param {HTMLElement} element @returns {Pose} */
function poseOf(element) {
  const box = element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, width: element.offsetWidth };
}

/** @param {HTMLElement} heap */
const cardsIn = (heap) => /** @type {HTMLElement[]} */ ([...heap.children]);

/** @param {Place} place */
function anchorOf({ heap, element }) {
  const holder = element.offsetWidth ? element : element.closest(".seat, .centre");
  if (!(holder instanceof HTMLElement)) return null;
  return { ...poseOf(holder), width: cardsIn(heap)[0]?.offsetWidth || 36 };
}

/** The transform that puts a card at a pose, whatever its own tilt. */
function transformTo(/** @type {HTMLElement} */ card, /** @type {Pose} */ pose) {
  const here = poseOf(card);
  const tilt = Number.parseFloat(getComputedStyle(card).rotate) || 0;
  const scale = pose.width / (here.width || pose.width);
  return `rotate(${-tilt}deg) translate(${pose.x - here.x}px, ${pose.y - here.y}px) scale(${scale})`;
}

export class Motion {
  element = el("div", { class: "ghosts", "aria-hidden": true });
  /** @type {Map<string, number>} When each zone's lingering cards leave. */
  #clearAt = new Map();
  /** @type {Set<Animation>} */
  #running = new Set();
  #places;
  #game;

  /** @param {Game} game @param {Map<string, Place>} places */
  constructor(game, places) {
    this.#game = game;
    this.#places = places;
  }

  /** Milliseconds until the last lingering cards have been seen. */
  get busyFor() {
    return Math.max(0, Math.max(...this.#clearAt.values()) - performance.now());
  }

  /** Where everything is now, cards in flight included. @returns {Snapshot} */
  snapshot() {
    /** @type {Snapshot} */
    const snapshot = new Map();
    for (const [name, place] of this.#places) {
      const cards = new Map(cardsIn(place.heap).map((it) => [it.dataset.card ?? "", poseOf(it)]));
      snapshot.set(name, { anchor: anchorOf(place), cards });
    }
    return snapshot;
  }

  /** Start whatever is waiting: the player has moved on. */
  hurry() {
    this.#clearAt.clear();
    for (const animation of this.#running) {
      const delay = animation.effect?.getTiming().delay ?? 0;
      if (Number(animation.currentTime) < delay) animation.currentTime = delay;
    }
  }

  /**
   * @param {CardMove[]} moves Already drawn. @param {Snapshot} before
   * @param {Map<CardMove, HTMLElement>} sweeps The heaps that some of the moves take away.
   */
  play(moves, before, sweeps) {
    const now = performance.now();
    const flying = moves.reduce((sum, move) => sum + (sweeps.has(move) ? 0 : move.count), 0);
    const stagger = still.matches ? 0 : Math.min(60, LONGEST_DEAL_MS / flying);
    let dealt = 0;
    moves.forEach((move, index) => {
      const [from, to] = [this.#places.get(move.from), this.#places.get(move.to)];
      const source = before.get(move.from)?.anchor;
      const anchor = to && anchorOf(to);
      const swept = sweeps.get(move);
      if (swept) this.#sweep(swept, move.from, anchor ?? null);
      if (swept || !from || !to || !source || !anchor) return;

      const later = moves.slice(index + 1).find((it) => it.from === move.to && sweeps.has(it));
      const landed = cardsIn((later && sweeps.get(later)) || to.heap);
      const wait = Math.max(0, (this.#clearAt.get(move.to) ?? 0) - now);
      for (let nth = 0; nth < move.count; nth++) {
        const card = move.cards?.[nth];
        const pose = (card && before.get(move.from)?.cards.get(card)) || source;
        const delay = wait + stagger * dealt++;
        const place = landed.findLastIndex((each) => each.dataset.card === card);
        const spread = !to.element.matches(".stack");
        if (place >= 0 && (card || spread)) this.#arrive(landed.splice(place, 1)[0], pose, delay);
        else if (nth < MOST_GHOSTS) this.#ghost(card ?? null, pose, anchor, delay);
      }
    });
  }

  /** @param {HTMLElement} card @param {Pose} from @param {number} delay */
  #arrive(card, from, delay) {
    for (const earlier of card.getAnimations()) earlier.finish();
    const transform = transformTo(card, from);
    const waiting = delay > 0 ? [{ transform, opacity: 0 }] : [];
    const flight = [{ transform, opacity: 1, offset: 0.001 }, { transform: "none" }];
    this.#animate(card, delay > 0 ? [...waiting, ...flight] : [{ transform }, flight[1]], delay);
  }

  /** A card that has no element of its own where it is going. */
  #ghost(
    /** @type {string | null} */ card,
    /** @type {Pose} */ from,
    /** @type {Pose} */ to,
    /** @type {number} */ delay,
  ) {
    if (still.matches) return;
    const ghost = cardElement(card, this.#game);
    ghost.style.setProperty("--card", `${from.width}px`);
    this.element.append(ghost);
    const [start, end] = [transformTo(ghost, from), transformTo(ghost, to)];
    const keyframes = [
      { transform: start, opacity: 0 },
      { opacity: 1, offset: 0.01 },
      { opacity: 1, offset: 0.9 },
      { transform: end, opacity: 0 },
    ];
    this.#animate(ghost, keyframes, delay).then(() => ghost.remove());
  }

  /** @param {HTMLElement} heap @param {string} zone @param {Pose | null} to */
  #sweep(heap, zone, to) {
    // Of heaps that follow one another faster than they can be read, only the last is kept.
    for (const older of heap.parentElement?.querySelectorAll(".leaving") ?? []) {
      if (older !== heap) older.remove();
    }
    const delay = FLIGHT_MS + LINGER_MS;
    this.#clearAt.set(zone, performance.now() + delay);
    const transform = to ? transformTo(heap, to) : "none";
    const keyframes = [
      { transform: "none" },
      { opacity: 1, offset: 0.8 },
      { transform, opacity: 0 },
    ];
    this.#animate(heap, keyframes, delay).then(() => heap.remove());
  }

  /** @param {HTMLElement} element @param {Keyframe[]} keyframes @param {number} delay */
  async #animate(element, keyframes, delay) {
    const duration = still.matches ? 0 : FLIGHT_MS;
    const timing = { duration, delay, easing: EASING };
    const animation = element.animate(keyframes, { ...timing, fill: "backwards" });
    this.#running.add(animation);
    await animation.finished.catch(() => null);
    this.#running.delete(animation);
  }
}
