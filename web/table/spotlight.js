import { openDialog } from "../site/dialog.js";
import { el, fill, icon, refill } from "../site/dom.js";
import { profileLink, withCommas } from "../site/people.js";
import { phrase, t } from "../site/text.js";
import { isCleared, noteElement } from "./notes.js";
import { describeOutcome } from "./readout.js";
import { avatar } from "./seat.js";

/** @typedef {import("./scene.js").Scene} Scene */

// Time to see the move that ended the game.
const LAST_MOVE_MS = 500;

/** @param {Note} note */
const identity = ({ effect, name }) => `${effect} ${name}`;

/** Presents the end of a hand, and of the game, over the table until it is dismissed. */
export class Spotlight {
  /** @type {Map<string, Note>} Not yet dismissed. A game may already have cleared them. */
  #unread = new Map();
  /** @type {HTMLDialogElement | null} */
  #dialog = null;
  #notes = el("div", { class: "notes" });
  /** @type {Set<string>} The notes that came with the result. */
  #closing = new Set();
  /** @type {Note[]} */
  #presented = [];
  #ended = false;
  #timer = 0;
  /** @type {Award[]} */
  #awards = [];
  #ways = el("div", { class: "pair" });
  #onward;

  /** @param {import("./onward.js").Onward} onward */
  constructor(onward) {
    this.#onward = onward;
  }

  /** @param {Scene} scene @param {import("../net/feed.js").News} news @param {number} delay */
  take(scene, { events, seq, first }, delay) {
    const over = scene.view.status !== "playing";
    let arrived = over && !this.#ended;
    this.#ended = over;
    for (const event of events) {
      if (event.effect === "award") this.#awards.push(event);
      if (event.effect !== "show" && event.effect !== "sheet") continue;
      if (event.style !== "spotlight" || isCleared(event) || (first && event.seq !== seq)) continue;
      this.#unread.set(identity(event), event);
      if (over && event.seq === seq) this.#closing.add(identity(event));
      arrived = true;
    }
    if (!arrived) return;
    clearTimeout(this.#timer);
    if (over)
      this.#timer = setTimeout(
        () => this.showResult(scene),
        first ? 0 : Math.max(delay, LAST_MOVE_MS),
      );
    else if (delay) this.#timer = setTimeout(() => this.#present(scene), delay);
    else this.#present(scene);
  }

  /** @param {Scene} scene */
  showResult(scene) {
    // Cards shown earlier, such as a deal's opening, are no part of the end. A score sheet is.
    const shown = scene.notes
      .filter((note) => note.style === "spotlight")
      .filter((note) => note.effect === "sheet" || this.#closing.has(identity(note)));
    const notes = el("div", { class: "notes" }, ...shown.map((note) => noteElement(scene, note)));
    this.#dialog?.remove();
    const awards = this.#awards.map(({ seat, label }) => {
      const words = scene.rich(phrase("log.award", { who: seat, award: label }));
      return el("li", {}, icon("medal"), el("span", {}, ...words));
    });
    const summary = el(
      "div",
      { class: "outcome" },
      ...standings(scene),
      awards.length > 0 && el("ul", { class: "awards" }, ...awards),
      el("div", { class: "other-ways" }, ...this.#onward.others(scene)),
    );
    this.#dialog = openDialog(describeOutcome(scene), [summary, notes], [this.#ways]);
    this.#dialog.classList.add("result");
    // On the text, so that a key meant for one more move does not leave the table.
    /** @type {HTMLElement} */ (this.#dialog.querySelector(".dialog-body")).focus();
  }

  /** A rematch may be offered while the result is open. @param {Scene} scene */
  drawWays(scene) {
    refill(this.#ways, this.#onward.state(scene), () => this.#onward.main(scene));
  }

  /** Drop a dialog that has yet to open. */
  cancel() {
    clearTimeout(this.#timer);
  }

  /** @param {Scene} scene */
  #present(scene) {
    this.#presented = [...this.#unread.values()];
    fill(this.#notes, ...this.#presented.map((note) => noteElement(scene, note)));
    if (this.#dialog?.open) return;
    const onward = el("button", { class: "primary" }, t("continue"));
    this.#dialog = openDialog(scene.plain(scene.game.name), [this.#notes], [onward]);
    this.#dialog.classList.add("spotlight");
    this.#dialog.addEventListener("close", () => {
      for (const note of this.#presented) {
        if (this.#unread.get(identity(note)) === note) this.#unread.delete(identity(note));
      }
    });
    onward.focus();
  }
}

/** @param {Scene} scene */
function standings(scene) {
  const { result } = scene.view;
  if (!result) return [el("p", {}, t("result.abandoned.why"))];
  const { ranks, scores, winners, reason } = result;
  const order = scene.seats.toSorted((one, other) => ranks[one] - ranks[other]);
  /** @param {number} seat */
  const named = (seat) => {
    const { player } = scene.room.seats[seat];
    return player ? profileLink(player) : el("bdi", {}, scene.name(seat));
  };
  const rows = order
    .filter((seat) => scene.teamOf(seat)[0] === seat)
    .map((seat) => {
      const team = scene.teamOf(seat);
      const won = winners.includes(seat) && winners.length < scene.seats.length;
      return el(
        "li",
        { class: won ? "winner" : null },
        ...team.map((member) => avatar(scene, member)),
        el("span", { class: "names" }, ...withCommas(team.map(named))),
        won && el("span", { role: "img", "aria-label": t("result.winner") }, icon("crown")),
        el("strong", {}, scene.plain(scores[seat])),
      );
    });
  const why = ["resigned", "timeout"].includes(reason) && el("p", {}, t(`result.${reason}`));
  return [why, el("ol", { class: "standings" }, ...rows)];
}
