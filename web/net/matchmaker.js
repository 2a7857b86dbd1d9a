import { currentPath, go } from "../site/router.js";
import { Refusal, showRefusal } from "./refusal.js";

const RECHECK_MS = 4000;

/** Gets the player to a table, and keeps their `standing`. Event: `change`. */
export class Matchmaker extends EventTarget {
  /** @type {Standing} */
  standing = { ticket: null, match: null, tables: [] };
  #waiting = false;
  #queuedHere = false;
  #followed = "";
  #link;

  /** @param {import("./session.js").Session} session */
  constructor({ link }) {
    super();
    this.#link = link;
    link.addEventListener("online", () => this.#ask());
    link.onMessage("standing", ({ standing }) => this.#take(standing));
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

  /** @returns {Promise<boolean>} False if it was too late, and the player has a table. */
  async unqueue() {
    try {
      await this.#link.request("unqueue");
      this.#waiting = this.#queuedHere = false;
      return true;
    } catch (error) {
      if (!(error instanceof Refusal && error.answer.code === "already_matched")) throw error;
      this.#follow(String(error.answer.table ?? error.answer.details?.table));
      return false;
    }
  }

  /** @param {Record<string, unknown>} table The fields of a `create` request. */
  async create(table) {
    if (this.standing.ticket && !(await this.unqueue())) return;
    go(`t/${(await this.#link.request("create", table)).table}`);
  }

  #ask() {
    this.#link.forget((request) => request.type === "lobby");
    this.#link.request("lobby").then(({ standing }) => this.#take(standing), showRefusal);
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
