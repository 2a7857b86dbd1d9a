import { el, fill } from "../site/dom.js";
import { CardPicker } from "./card-picker.js";
import { cardTray, confirmButtons } from "./cards.js";
import { LetterPicker } from "./letters.js";
import { actionLabel, optionButtons } from "./options.js";
import { splitForm } from "./split.js";

/** Whatever the viewer's prompt offers. It is rebuilt only when the prompt changes. */
export class Controls {
  /** Buttons beside the prompt. */
  bar = el("div", { class: "actions" });
  /** Larger controls, over the middle of the table. */
  panel = el("div", { class: "action-panel" });
  #drawn = "";
  #listening = new AbortController();
  #act;

  /** @param {import("../table/grid.js").Grid} grid @param {Act} act */
  constructor(grid, act) {
    this.#act = act;
    this.picker = new CardPicker(act);
    this.letters = new LetterPicker(grid, act);
  }

  /** @param {import("../table/scene.js").Scene} scene */
  draw(scene) {
    const { prompt } = scene.view;
    const signature = JSON.stringify([prompt?.id, prompt?.actions]);
    if (signature === this.#drawn) return;
    this.#drawn = signature;
    this.#listening.abort();
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const act = this.#act;

    const actions = prompt?.actions ?? [];
    const inHand = actions
      .filter((it) => it.kind === "cards")
      .filter((it) => it.from === scene.hand);
    this.picker.offer(scene, inHand);
    this.letters.offer(actions.find((action) => action.kind === "cell"));
    /** @type {HTMLElement[]} */
    const bar = confirmButtons(scene, inHand, this.picker, signal);
    const panels = [];

    for (const action of actions) {
      if (action.kind === "button") {
        bar.push(el("button", { onclick: () => act(action, null) }, actionLabel(scene, action)));
      } else if (action.kind === "cards") {
        if (inHand.includes(action)) continue;
        const { tray, buttons } = cardTray(scene, action, act, signal);
        panels.push(tray);
        bar.push(...buttons);
      } else if (action.kind !== "cell") {
        const made =
          action.kind === "split"
            ? splitForm(scene, action, act)
            : optionButtons(scene, action, act);
        panels.push(made.panel);
        bar.push(...made.bar);
      }
    }
    fill(this.bar, ...bar);
    fill(this.panel, ...panels);
  }
}
