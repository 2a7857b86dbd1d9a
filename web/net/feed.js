import { Refusal } from "./refusal.js";

const RETRY_MS = 2000;

/**
 * @typedef {object} News
 * @property {View} view
 * @property {Room} room
 * @property {number} seq
 * @property {TableEvent[]} events Each event is delivered once, in order, with its `seq`.
 * @property {boolean} first True when the events are the table's past.
 */

/** One table's updates, with lost events fetched and repeated ones dropped. */
export class Feed {
  /** The `seq` up to which events were delivered. */
  #seq = 0;
  #first = true;
  #watching = false;
  /** @type {Room | undefined} */
  #room;
  #link;
  #table;
  #signal;
  #onNews;
  #onGone;

  /**
   * @param {import("./link.js").Link} link @param {string} table @param {AbortSignal} signal
   * @param {(news: News) => void} onNews @param {(refusal: Refusal) => void} onGone
   */
  constructor(link, table, signal, onNews, onGone) {
    this.#link = link;
    this.#table = table;
    this.#signal = signal;
    this.#onNews = onNews;
    this.#onGone = onGone;
    link.addEventListener("online", () => this.watch(), { signal });
    link.onMessage("update", (update) => this.#take(/** @type {Update} */ (update)), signal);
    /** @param {Record<string, any>} error A watch that the site has ended. */
    const ended = (error) => error.id === null && error.table === table;
    link.onMessage(
      "error",
      (it) => ended(it) && onGone(new Refusal(/** @type {ErrorMessage} */ (it))),
      signal,
    );
    signal.addEventListener("abort", () => {
      this.#forgetWatch();
      // Nothing is lost if this is refused: the watch ends with the socket.
      if (link.online) link.request("unwatch", { table }).catch(() => null);
    });
    this.watch();
  }

  /** Start or renew the watch. This also takes a seat back from the bot that holds it. */
  async watch() {
    if (!this.#link.online || this.#signal.aborted) return;
    this.#forgetWatch();
    this.#watching = true;
    try {
      await this.#link.request("watch", { table: this.#table, after: this.#seq });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.answer.reason === "too_fast") setTimeout(() => this.watch(), RETRY_MS);
      else this.#onGone(error);
    }
    this.#watching = false;
  }

  #forgetWatch() {
    this.#link.forget(({ type, table }) => type.endsWith("watch") && table === this.#table);
  }

  /** @param {Update} update */
  #take({ table, after, seq, events, view, room }) {
    if (table !== this.#table) return;
    this.#room = room ?? this.#room;
    if (!this.#room) return;
    const gap = after > this.#seq;
    const stamped = gap ? [] : events.map((event) => ({ seq, ...event }));
    const fresh = stamped.filter((event) => event.seq > this.#seq);
    const first = this.#first;
    if (!gap) {
      this.#seq = seq;
      this.#first = false;
    } else if (!this.#watching) this.watch();
    this.#onNews({ view, room: this.#room, seq, events: fresh, first });
  }
}
