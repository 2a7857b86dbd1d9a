import { openDialog } from "../site/dialog.js";
import { el, icon, renderIfChanged } from "../site/dom.js";
import { describeOutcome } from "./descriptions.js";
import { resultSummary } from "./result-summary.js";

/** @typedef {import("./model.js").TableModel} TableModel */

// The result waits at least this long, so that the player sees the last move.
const LAST_MOVE_MS = 500;

/** @param {TableModel} model */
const namesAt = (model) => JSON.stringify(model.seats.map((seat) => model.name(seat)));

/** Opens the dialog with a table's final result. */
export class ResultDialog {
  /** @type {HTMLDialogElement | null} */
  #dialog = null;
  /** @type {TableEvent[]} */
  #events = [];
  #ended = false;
  #timer = 0;
  #names = "";
  #buttons = el("div", { class: "pair" });
  #gameOverActions;
  #onOpen;

  /**
   * @param {import("./game-over-actions.js").Exits} gameOverActions
   * @param {() => void} onOpen
   */
  constructor(gameOverActions, onOpen) {
    this.#gameOverActions = gameOverActions;
    this.#onOpen = onOpen;
  }

  /**
   * Opens the dialog, after `delay` milliseconds, if the update ends the game.
   * @param {TableModel} model
   * @param {import("../net/table-subscription.js").TableUpdate} update
   * @param {number} delay
   */
  applyUpdate(model, { events, first }, delay) {
    if (events.length)
      this.#events = [...this.#events.filter((it) => it.effect === "award"), ...events];
    const over = model.view.status !== "playing";
    if (over && !this.#ended) {
      this.#timer = setTimeout(() => this.open(model), first ? 0 : Math.max(delay, LAST_MOVE_MS));
    }
    this.#ended = over;
  }

  /** @param {TableModel} model */
  open(model) {
    this.cancel();
    this.#dialog?.remove();
    this.#names = namesAt(model);
    const { outcome, notes } = resultSummary(model, this.#events);
    outcome.append(
      el("div", { class: "secondary-actions" }, ...this.#gameOverActions.secondaryButtons(model)),
    );
    this.#dialog = openDialog(
      describeOutcome(model),
      [outcome, el("div", { class: "notes" }, ...notes)],
      [this.#buttons],
    );
    this.#dialog.classList.add("result");
    if (model.hasWon) {
      this.#dialog.classList.add("won");
      this.#dialog.querySelector("h2")?.prepend(icon("trophy"));
    }
    // Focus the text and not a button, so that a key meant for another move does not leave the
    // table.
    /** @type {HTMLElement} */ (this.#dialog.querySelector(".dialog-body")).focus();
    this.#onOpen();
  }

  /**
   * While the dialog is open, a rematch may be offered, or a player's name may be deleted.
   * @param {TableModel} model
   */
  redraw(model) {
    if (this.#dialog?.open && this.#names !== namesAt(model)) this.open(model);
    renderIfChanged(this.#buttons, this.#gameOverActions.state(model), () =>
      this.#gameOverActions.primaryButtons(model),
    );
  }

  /** Cancels a dialog that is scheduled but not yet open. */
  cancel() {
    clearTimeout(this.#timer);
  }
}
