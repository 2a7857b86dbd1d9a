import { openDialog } from "../site/dialog.js";
import { el, refill } from "../site/dom.js";
import { t } from "../site/text.js";
import { cardRun, cardsOf, noteElement, smallAside } from "./notes.js";

/** The notes and the log: beside the table on a wide screen, a tap away on a narrow one. */
export class SidePanel {
  #notes = el("div", { class: "notes" });
  #seal = el("div");

  /** @param {import("./log.js").Log} log */
  constructor(log) {
    const scroller = { class: "log-scroll", tabindex: 0, role: "group", "aria-label": t("log") };
    const parts = [
      this.#notes,
      el("h3", {}, t("log")),
      el("div", scroller, log.element),
      this.#seal,
    ];
    this.content = el("div", { class: "record" }, ...parts);
    const heading = el("h2", { class: "unseen" }, t("record"));
    const attributes = { class: "side-panel", "aria-label": t("record"), tabindex: 0 };
    this.element = el("aside", attributes, heading, this.content);
  }

  /** @param {import("./scene.js").Scene} scene @param {HTMLElement} glance A corner of the felt. */
  draw(scene, glance) {
    const { notes } = scene;
    refill(this.#notes, notes, () => notes.map((note) => noteElement(scene, note)));
    const { seed_hash, seed } = scene.room;
    refill(this.#seal, [seed_hash, seed], () => [seed_hash && seal(seed_hash, seed)]);
    const small = smallAside(scene);
    // With no cards and no grid, the middle of the table is free for the notes themselves.
    const bare = !scene.room.zones.length && !scene.view.grid;
    glance.classList.toggle("whole", bare);
    refill(glance, bare ? notes : (small ?? null), () => {
      if (bare) return notes.map((note) => noteElement(scene, note));
      if (!small) return [];
      const title = scene.plain(small.title ?? "");
      const name = el("small", {}, title);
      const onclick = () => this.open();
      return [el("button", { title, onclick }, name, cardRun(scene, cardsOf(small)))];
    });
  }

  open() {
    const dialog = openDialog(t("record"), [this.content]);
    dialog.addEventListener("close", () => this.element.querySelector("h2")?.after(this.content));
  }
}

/** The hash that fixes every shuffle from the start. @param {string} hash @param {string | null} seed */
function seal(hash, seed) {
  return el(
    "details",
    { class: "seal" },
    el("summary", {}, `${t("seed.hash")} `, el("code", {}, `${hash.slice(0, 10)}…`)),
    el("p", {}, el("code", {}, hash)),
    el("p", { class: "hint" }, t("seed.about")),
    seed && el("p", {}, `${t("seed")} `, el("code", {}, seed)),
  );
}
