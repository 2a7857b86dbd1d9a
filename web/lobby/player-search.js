import { findPlayers } from "../net/api.js";
import { el, fill } from "../site/dom.js";
import { t } from "../site/text.js";

const TYPING_MS = 200;

/** Finds members by the start of their name. */
export class PlayerSearch {
  #input = el("input", { type: "search", maxlength: 24, autocomplete: "off" });
  #found = el("ul", { class: "found" });
  #status = el("p", { class: "hint", role: "status" });
  /** @type {Player[]} */
  #suggested = [];
  #timer = 0;
  #draw;

  /** @param {(player: Player) => HTMLElement | false} draw What to offer for each. */
  constructor(draw) {
    this.#draw = draw;
    this.#input.placeholder = t("search");
    this.#input.setAttribute("aria-label", t("search"));
    this.#input.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#search(), TYPING_MS);
    });
    this.element = el("div", { class: "search" }, this.#input, this.#status, this.#found);
  }

  /** Who to show while nothing is typed. @param {Player[]} players */
  suggest(players) {
    this.#suggested = players;
    if (!this.#input.value) this.#search();
  }

  async #search() {
    const name = this.#input.value.trim();
    try {
      const players = name ? await findPlayers(name) : this.#suggested;
      if (name !== this.#input.value.trim()) return;
      const offers = players.map(this.#draw).filter(Boolean);
      fill(this.#found, ...offers.map((offer) => el("li", {}, offer)));
      const [none, recent] = [name && !offers.length, !name && offers.length];
      this.#status.textContent = none ? t("search.none") : recent ? t("search.recent") : "";
    } catch (error) {
      this.#status.textContent = /** @type {Error} */ (error).message;
    }
  }
}
