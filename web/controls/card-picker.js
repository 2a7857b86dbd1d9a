import { cardOf, keysOf } from "../cards/names.js";
import { toast } from "../site/notices.js";
import { t } from "../site/text.js";

/** @param {CardsAction} action */
export function sizes({ count, min = 1, max, options }) {
  return { least: count ?? min, most: count ?? Math.min(max ?? Infinity, options.length) };
}

/** @param {CardsAction} action @param {string[]} keys */
function offersAll(action, keys) {
  const offered = keysOf(action.options);
  return keysOf(keys.map(cardOf)).every((key) => offered.includes(key));
}

/** Turns taps and drops on the cards of one zone into a selection, or a move. Event: `change`. */
export class CardPicker extends EventTarget {
  /** @type {Set<string>} Kept from turn to turn, so that a player can think ahead. */
  selected = new Set();
  /** @type {CardsAction[]} */
  #actions = [];
  /** @type {import("../table/scene.js").Scene | null} */
  #scene = null;
  #act;

  /** @param {Act} act */
  constructor(act) {
    super();
    this.#act = act;
  }

  /** @param {import("../table/scene.js").Scene} scene @param {CardsAction[]} actions */
  offer(scene, actions) {
    this.#scene = scene;
    this.#actions = actions;
    this.#changed();
  }

  /** @param {string[]} keys */
  keepOnly(keys) {
    for (const key of this.selected) if (!keys.includes(key)) this.selected.delete(key);
  }

  /** @param {string} zone */
  picksFrom(zone) {
    return this.#actions.some((action) => action.from === zone);
  }

  /** @param {string} key */
  offers(key) {
    return this.#actions.some((action) => offersAll(action, [key]));
  }

  /** With one card to pick and one thing to do with it, there is nothing to confirm. */
  get immediate() {
    const [first, ...others] = this.#actions;
    return Boolean(first) && !others.length && sizes(first).most === 1 && sizes(first).least === 1;
  }

  /** @param {CardsAction} action */
  allows(action, keys = [...this.selected]) {
    const { least, most } = sizes(action);
    return keys.length >= least && keys.length <= most && offersAll(action, keys);
  }

  /** @param {string} key */
  tap(key) {
    if (this.immediate && this.offers(key)) return this.#play(this.#actions[0], [key]);
    if (this.selected.delete(key)) return this.#changed();
    if (this.#actions.length && !this.offers(key)) return this.#explain(this.#actions[0]);
    const most = Math.max(1, ...this.#actions.map((action) => sizes(action).most));
    if (most === 1) this.selected.clear();
    if (this.selected.size >= most) return toast(t("pick.enough", { count: most }));
    this.selected.add(key);
    this.#changed();
  }

  /** A card was let go over the table. @param {string} key */
  drop(key) {
    if (!this.#actions.length) {
      const prompt = this.#scene?.view.prompt;
      return toast((prompt && this.#scene?.plain(prompt.text)) || t("refusal.not_your_turn"));
    }
    const keys = this.selected.has(key) ? [...this.selected] : [key];
    const possible = this.#actions.filter((action) => this.allows(action, keys));
    if (possible.length === 1) this.#play(possible[0], keys);
    else if (!this.selected.has(key)) this.tap(key);
  }

  /** @param {CardsAction} action */
  confirm(action) {
    const keys = [...this.selected];
    if (this.allows(action)) return this.#play(action, keys);
    if (!offersAll(action, keys)) return this.#explain(action);
    const { least, most } = sizes(action);
    toast(least === most ? t("pick.count", { count: most }) : t("pick.range", { least, most }));
  }

  /** @param {CardsAction} action @param {string[]} keys */
  #play(action, keys) {
    this.selected.clear();
    this.#act(action, keys.map(cardOf));
  }

  /** @param {CardsAction} action */
  #explain({ why_not }) {
    toast((why_not && this.#scene?.plain(why_not)) || t("pick.not_this"));
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
