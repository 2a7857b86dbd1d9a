import { el, fill, icon } from "../site/dom.js";
import { numberField, segmentField, selectField, switchField } from "../site/fields.js";
import { recall, remember } from "../site/storage.js";
import { gameText, levelName, t } from "../site/text.js";
import { openHelp, optionValue } from "../table/help.js";

/** One game's panel in the lobby: its seats and options, and three ways to start. */
export class Setup {
  #optionFields = el("div");
  #game;
  #choices;

  /** @param {Game} game @param {{bots: () => void, friends: () => void}} start */
  constructor(game, start) {
    this.#game = game;
    const defaults = { seats: 0, level: "", clock: "", options: {} };
    /** @type {{seats: number, level: string, clock: string, options: Record<string, Scalar>}} */
    const choices = recall(`setup.${game.id}`, defaults);
    if (!game.seats.includes(choices.seats)) choices.seats = game.seats[0];
    if (!game.bots.includes(choices.level)) choices.level = game.bots[0];
    this.#choices = choices;
    this.#drawOptions();

    const seats = game.seats.map((value) => ({ value, label: String(value) }));
    const levels = game.bots.map((value) => ({ value, label: levelName(game, value) }));
    const clocks = ["none", "relaxed", "fast"].map((value) => ({
      value,
      label: t(`clock.${value}`),
    }));
    /** @param {string} name @param {string} label @param {() => void} onclick */
    const button = (name, label, onclick) =>
      el("button", { type: "button", onclick }, icon(name), label);

    this.element = el(
      "div",
      { class: "setup" },
      el(
        "div",
        { class: "setup-head" },
        el("h2", {}, gameText(game, game.name)),
        el("button", { type: "button", class: "quiet", onclick: () => openHelp(game) }, t("help")),
      ),
      el("p", { class: "summary" }, gameText(game, game.summary)),
      seats.length > 1 &&
        segmentField(t("players"), seats, choices.seats, (seats) => {
          this.#choose({ seats });
          this.#drawOptions();
        }),
      el("button", { class: "primary large", type: "submit" }, t("play")),
      el(
        "div",
        { class: "pair" },
        button("bot", t("play_bot"), start.bots),
        button("link", t("invite"), start.friends),
      ),
      levels.length > 1 &&
        segmentField(t("level"), levels, choices.level, (level) => this.#choose({ level })),
      el(
        "details",
        {},
        el("summary", {}, t("options")),
        el("p", { class: "hint" }, t("options.hint")),
        this.#optionFields,
        selectField(t("clock"), clocks, choices.clock, (clock) => this.#choose({ clock })),
      ),
    );
  }

  get seats() {
    return this.#choices.seats;
  }

  /** The fields of a `create` request. @param {number} bots */
  table(bots, seats = this.seats) {
    const { level, clock } = this.#choices;
    const options = Object.fromEntries(this.#options().map((it) => [it.name, this.#value(it)]));
    const table = { game: this.#game.id, seats, options, clock: clock || "none" };
    return bots ? { ...table, bots, level } : table;
  }

  /** @param {object} changes */
  #choose(changes) {
    remember(`setup.${this.#game.id}`, Object.assign(this.#choices, changes));
  }

  #options() {
    return this.#game.options.filter(({ seats }) => !seats?.length || seats.includes(this.seats));
  }

  /** A remembered value, unless the game no longer allows it. @param {GameOption} option */
  #value({ name, values, min = 0, max = 0, default: fallback }) {
    const value = this.#choices.options[name];
    const allowed = values?.length ? values.includes(value) : +value >= min && +value <= max;
    return allowed ? value : fallback;
  }

  #drawOptions() {
    fill(this.#optionFields, ...this.#options().map((option) => this.#field(option)));
  }

  /** @param {GameOption} option */
  #field(option) {
    const { values = [], labels = [], min, max } = option;
    const label = gameText(this.#game, option.label);
    const chosen = this.#value(option);
    /** @param {Scalar} value */
    const set = (value) =>
      this.#choose({ options: { ...this.#choices.options, [option.name]: value } });
    if (min != null && max != null) return numberField(label, { min, max }, Number(chosen), set);
    if (!labels.length && values.length === 2 && values.every((it) => typeof it === "boolean")) {
      return switchField(label, chosen === true, (box) => set(box.checked));
    }
    const choices = values.map((value) => ({
      value,
      label: optionValue(this.#game, option, value),
    }));
    return selectField(label, choices, chosen, set);
  }
}
