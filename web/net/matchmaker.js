import { currentPath, go } from "../site/router.js";
import { loadListing } from "./api.js";
import { Refusal, showRefusal } from "./refusal.js";

const RECHECK_MS = 4000;
/** @type {Standing} */
const NO_STANDING = { ticket: null, match: null, tables: [], results: [] };

/** Gets the player to a table, and keeps their `standing` and the public `listing`. Event: `change`. */
export class Matchmaker extends EventTarget {
  standing = NO_STANDING;
  /** @type {Listing} */
  listing = { queues: [], open: [], live: [] };
  #listed = false;
  #waiting = false;
  #queuedHere = false;
  #followed = "";
  #sitting = "";
  #link;
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    super();
    const { link } = session;
    this.#session = session;
    this.#link = link;
    link.addEventListener("online", () => this.#ask());
    link.onMessage("standing", ({ standing }) => this.#take(standing));
    link.onMessage("listing", (listing) => this.#list(/** @type {Listing} */ (listing)));
    session.addEventListener("switch", () => {
      this.#sitting = "";
      this.#take(NO_STANDING);
    });
    link.onMessage("matched", ({ table }) => this.#follow(table));
    // Covers the loss of both `matched` and the standing that tells of it.
    setInterval(() => this.#waiting && link.online && this.#ask(), RECHECK_MS);
  }

  /** @param {string} game @param {number} seats */
  async queue(game, seats) {
    this.#queuedHere = true;
    await this.#link.request("queue", { game, seats });
    this.#waiting = this.#queuedHere;
  }

  /** @returns {Promise<boolean>} False if it was too late, and the player is matched. */
  async unqueue() {
    try {
      await this.#link.request("unqueue");
      this.#waiting = this.#queuedHere = false;
      return true;
    } catch (error) {
      if (!(error instanceof Refusal && error.answer.code === "already_matched")) throw error;
      // A table that is still being made is not named, and `matched` will tell of it.
      if (error.answer.table) this.#follow(error.answer.table);
      return false;
    }
  }

  /** @param {Record<string, unknown>} table The fields of a `create` request. */
  async create(table) {
    if (this.standing.ticket && !(await this.unqueue())) return;
    await this.sit("create", table);
  }

  /** Ask for a seat, and go to whichever table the site answers with. */
  async sit(/** @type {string} */ type, /** @type {Record<string, unknown>} */ fields) {
    // A second press while the first is under way must not make a second table.
    if (this.#sitting === JSON.stringify([type, fields])) return;
    this.#sitting = JSON.stringify([type, fields]);
    try {
      go(`t/${(await this.#link.request(type, fields)).table}`);
    } finally {
      this.#sitting = "";
    }
  }

  /** @param {TableInfo} info */
  isInvited({ invited }) {
    return invited.includes(this.#session.player?.id ?? "");
  }

  /** Whether a table waits for this player's answer or move. @param {TableInfo} info */
  callsMe(info) {
    return this.isInvited(info) || info.waiting.includes(this.#session.player?.id ?? "");
  }

  /** How many things the player has yet to see to. */
  get news() {
    const { tables, results = [] } = this.standing;
    return tables.filter((info) => this.callsMe(info)).length + results.length;
  }

  /** @param {string} table */
  markSeen(table) {
    const { results = [] } = this.standing;
    if (!results.some((past) => past.table === table)) return;
    this.#take({ ...this.standing, results: results.filter((past) => past.table !== table) });
    this.#link.request("seen", { table }).catch(showRefusal);
  }

  /** Keep `listing` fresh until the signal. @param {AbortSignal} signal */
  followListing(signal) {
    /** @param {boolean} listed */
    const subscribe = (listed) => {
      this.#listed = listed;
      if (this.#link.online) this.#ask();
    };
    // A visitor with no name has no socket. What one poll misses, the next will bring.
    const poll = () => {
      if (this.#session.known || document.hidden) return;
      loadListing().then(
        (listing) => this.#list(listing),
        () => null,
      );
    };
    const timer = setInterval(poll, RECHECK_MS);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      subscribe(false);
    });
    subscribe(true);
    poll();
  }

  async refresh() {
    this.#take((await this.#link.request("lobby", { listing: this.#listed })).standing);
  }

  /** @param {Listing} listing */
  #list(listing) {
    this.listing = listing;
    this.dispatchEvent(new Event("change"));
  }

  #ask() {
    this.#link.forget((request) => request.type === "lobby");
    this.refresh().catch(showRefusal);
  }

  /** @param {Standing} standing */
  #take(standing) {
    this.standing = standing;
    if (this.#waiting && standing.match) this.#follow(standing.match);
    this.#waiting = standing.ticket !== null;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} table */
  #follow(table) {
    // Another tab of the same player may be busy at a different table.
    const wanted = this.#queuedHere || currentPath() === "";
    this.#waiting = this.#queuedHere = false;
    if (wanted && table !== this.#followed) go(`t/${table}`);
    this.#followed = table;
  }
}
