import { el, fill } from "../site/dom.js";
import { announce } from "../site/notices.js";
import { phrase, t } from "../site/text.js";
import { capital } from "./grid.js";

/** @typedef {import("./scene.js").Scene} Scene */

const KEPT_LINES = 300;
const TICKER_LINES = 2;

/** @param {Scene} scene @param {TableEvent} event @returns {Words[]} */
function describe(scene, event) {
  if (event.effect === "place") {
    const { seat, row, col, letter } = event;
    return [
      phrase("log.place", { who: seat, letter: capital(letter), row: row + 1, col: col + 1 }),
    ];
  }
  if (event.effect !== "move") return [];
  const { count, cards } = event;
  const zones = { from: scene.zoneName(event.from), to: scene.zoneName(event.to) };
  return [phrase(cards?.length === count ? "log.cards" : "log.hidden", { ...zones, count, cards })];
}

/** What has happened, in the game's words, or in ours for a move of which it said nothing. */
export class Log {
  element = el("ol", { class: "log" });
  /** @type {{seq: number, words: Words, item: HTMLElement}[]} */
  #lines = [];

  /** @param {Scene} scene @param {import("../net/feed.js").News} news */
  add(scene, { events, seq, first }) {
    // A store that was rolled back takes its last moves with it.
    const undone = this.#lines.filter((line) => line.seq > seq);
    const said = new Set(events.filter((it) => it.effect === "say").map((it) => it.seq));
    const fresh = events.flatMap((event) => {
      if (event.effect === "award") {
        const words = phrase("log.award", { who: event.seat, award: event.label });
        return [{ seq: event.seq ?? seq, words }];
      }
      const ours = said.has(event.seq) ? [] : describe(scene, event);
      const lines = event.effect === "say" ? [event.text] : ours;
      return lines.map((words) => ({ seq: event.seq ?? seq, words }));
    });
    for (const { seq, words } of fresh.slice(-KEPT_LINES)) {
      const item = el("li", {}, ...scene.rich(words));
      this.#lines.push({ seq, words, item });
      this.element.append(item);
      if (!first) announce(scene.spoken(words));
    }
    const dropped = [...undone, ...this.#lines.slice(0, -KEPT_LINES)];
    for (const { item } of dropped) item.remove();
    this.#lines = this.#lines.filter((line) => !dropped.includes(line));
  }

  clear() {
    this.#lines = [];
    fill(this.element);
  }

  /** @param {Scene} scene @param {HTMLElement} ticker */
  showLatest(scene, ticker) {
    const lines = this.#lines.slice(-TICKER_LINES);
    fill(ticker, ...lines.map(({ words }) => el("p", {}, ...scene.rich(words))));
  }

  /** @param {Scene} scene */
  spokenLatest(scene) {
    const lines = this.#lines.slice(-Math.max(TICKER_LINES, scene.seats.length));
    return lines.map(({ words }) => scene.spoken(words)).join(" ") || t("log.empty");
  }
}
