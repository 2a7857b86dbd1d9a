import { el, refill } from "../site/dom.js";
import { toast } from "../site/notices.js";
import { t } from "../site/text.js";
import { capital } from "../table/grid.js";

/** Pick a cell and a letter, in either order. The keys stay between turns, so nothing jumps. */
export class LetterPicker {
  element = el("div", { class: "letters", role: "group", "aria-label": t("letters") });
  /** @type {CellAction | undefined} */
  #action;
  #chosen = "";
  #grid;
  #act;

  /** @param {import("../table/grid.js").Grid} grid @param {Act} act */
  constructor(grid, act) {
    this.#grid = grid;
    this.#act = act;
    grid.addEventListener("pick", () => this.#chosen && this.#place(this.#chosen));
    grid.addEventListener("type", (event) => {
      /** @type {string[]} */
      const spellings = /** @type {CustomEvent} */ (event).detail;
      this.#place(spellings.find((each) => this.#action?.options.includes(each)) ?? "");
    });
  }

  /** @param {CellAction | undefined} action */
  offer(action) {
    this.#action = action;
    if (action) refill(this.element, action.options, () => action.options.map(this.#key, this));
    this.#choose("");
  }

  /** @param {string} letter */
  #key(letter) {
    const onclick = () => {
      if (this.#grid.freeCell || !this.#action) this.#place(letter);
      else this.#choose(letter === this.#chosen ? "" : letter);
    };
    return el("button", { value: letter, onclick }, capital(letter));
  }

  /** @param {string} letter */
  #choose(letter) {
    this.#chosen = letter;
    for (const key of this.element.querySelectorAll("button")) {
      key.setAttribute("aria-pressed", String(key.value === letter));
      key.setAttribute("aria-disabled", String(!this.#action));
    }
  }

  /** @param {string} letter */
  #place(letter) {
    const cell = this.#grid.freeCell;
    if (!this.#action) toast(t("cell.not_now"));
    else if (!cell || !letter) toast(t("refusal.bad_cell"));
    else this.#act(this.#action, { ...cell, letter });
  }
}
