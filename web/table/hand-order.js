import { cardOf, isOrdinary, RANKS } from "../cards/names.js";
import { recall, remember } from "../site/storage.js";

// Black and red alternate, so that neighbouring suits are told apart.
const SUITS = "CDSH";
const AFTER_ORDINARY = 1000;
const REMEMBERED_TABLES = 20;

/** @typedef {"groups" | "suit" | "rank" | "manual"} Mode */
/** @typedef {{keys: string[], label?: Words}} Run Cards that lie together. */

/** The order of the viewer's hand: the game's groups, a sort, or their own arrangement. */
export class HandOrder {
  /** @type {Mode} */
  #mode;
  /** @type {string[]} */
  #manual;
  #game;
  #table;

  /** @param {Game} game @param {string} table */
  constructor(game, table) {
    this.#game = game;
    this.#table = table;
    this.#manual = this.#arrangements().find(([id]) => id === table)?.[1] ?? [];
    this.#mode = this.#manual.length ? "manual" : this.#preferred();
  }

  /** @param {Show | undefined} show @returns {Mode} */
  mode(show) {
    return this.#mode === "groups" && !show ? "suit" : this.#mode;
  }

  /** @param {Show | undefined} show */
  nextMode(show) {
    /** @type {Mode[]} */
    const modes = show ? ["groups", "suit", "rank"] : ["suit", "rank"];
    this.#mode = modes[(modes.indexOf(this.mode(show)) + 1) % modes.length];
    remember(`sort.${this.#game.id}`, this.#mode);
    this.#keep([]);
  }

  /** @param {string[]} keys */
  arrangeAs(keys) {
    this.#mode = "manual";
    this.#keep(keys);
  }

  /** @param {string[]} keys @param {Show | undefined} show @returns {Run[]} */
  runs(keys, show) {
    const mode = this.mode(show);
    const sorted = keys.toSorted((a, b) => this.#weight(a, mode) - this.#weight(b, mode));
    if (mode === "manual") {
      const kept = this.#manual.filter((key) => keys.includes(key));
      return [{ keys: [...kept, ...sorted.filter((key) => !kept.includes(key))] }];
    }
    if (mode !== "groups") return [{ keys: sorted }];
    /** @param {string} card */
    const take = (card) => {
      const place = sorted.findIndex((key) => cardOf(key) === card);
      return place < 0 ? [] : sorted.splice(place, 1);
    };
    const groups = (show?.groups ?? []).map(({ label, cards }) => ({
      label,
      keys: cards.flatMap(take),
    }));
    return [...groups, { keys: sorted }].filter((run) => run.keys.length);
  }

  /** @param {string} key @param {Mode} mode */
  #weight(key, mode) {
    const card = cardOf(key);
    const { order, deck } = this.#game;
    if (!isOrdinary(card)) {
      const declared = Array.isArray(deck) ? deck : [];
      return AFTER_ORDINARY + [...order, "LJ", "BJ", ...declared].indexOf(card);
    }
    // The game's order lists ranks or whole cards. Those it leaves out follow, ace to king.
    const ofSuit = order.filter(
      (each) => each.length === 1 || (isOrdinary(each) && each[1] === card[1]),
    );
    const rank = [...ofSuit.map((each) => each[0]), ...RANKS].indexOf(card[0]);
    const suit = SUITS.indexOf(card[1]);
    return mode === "rank" ? rank * SUITS.length + suit : suit * 100 + rank;
  }

  #preferred() {
    return recall(`sort.${this.#game.id}`, /** @type {Mode} */ ("groups"));
  }

  #arrangements() {
    return recall("arrangements", /** @type {[string, string[]][]} */ ([]));
  }

  /** @param {string[]} keys */
  #keep(keys) {
    this.#manual = keys;
    const others = this.#arrangements().filter(([id]) => id !== this.#table);
    remember("arrangements", [[this.#table, keys], ...others].slice(0, REMEMBERED_TABLES));
  }
}
