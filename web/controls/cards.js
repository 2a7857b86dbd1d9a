import { cardFace } from "../cards/face.js";
import { cardName, cardOf, keysOf } from "../cards/names.js";
import { el } from "../site/dom.js";
import { CardPicker, sizes } from "./card-picker.js";
import { actionLabel } from "./options.js";

/** @typedef {import("../table/scene.js").Scene} Scene */

/**
 * A button for each thing that can be done with the selected cards.
 * @param {Scene} scene @param {CardsAction[]} actions @param {CardPicker} picker
 * @param {AbortSignal} signal
 */
export function confirmButtons(scene, actions, picker, signal) {
  if (picker.immediate) return [];
  return actions.map((action) => {
    const tally = el("small");
    const attributes = { class: "primary", onclick: () => picker.confirm(action) };
    const button = el("button", attributes, actionLabel(scene, action), tally);
    const { most } = sizes(action);
    const refresh = () => {
      button.setAttribute("aria-disabled", String(!picker.allows(action)));
      tally.textContent = most > 1 ? ` ${picker.selected.size}/${most}` : "";
    };
    picker.addEventListener("change", refresh, { signal });
    refresh();
    return button;
  });
}

/**
 * Cards on offer from anywhere but the viewer's hand, laid out to be picked.
 * @param {Scene} scene @param {CardsAction} action @param {Act} act @param {AbortSignal} signal
 */
export function cardTray(scene, action, act, signal) {
  const picker = new CardPicker(act);
  picker.offer(scene, [action]);
  const cards = keysOf(action.options).map((key) => {
    const card = cardOf(key);
    const named = { "data-card": card, "aria-label": cardName(card, scene.game) };
    const attributes = { class: "card playable", ...named, onclick: () => picker.tap(key) };
    const button = el("button", attributes, cardFace(card, scene.game));
    picker.addEventListener("change", () => {
      button.setAttribute("aria-pressed", String(picker.selected.has(key)));
    });
    return button;
  });
  const name = scene.zoneName(action.from);
  return {
    tray: el("div", { class: "tray", role: "group", "aria-label": name }, ...cards),
    buttons: confirmButtons(scene, [action], picker, signal),
  };
}
