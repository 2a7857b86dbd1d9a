import { el, fill, icon } from "../site/dom.js";
import { numberField, segmentField, selectField, switchField } from "../site/fields.js";
import { gameText, levelName, t } from "../site/text.js";
import { openHelp, optionValue } from "../table/help.js";
import { optionsFor } from "./choices.js";

/** One game's panel in the lobby: its seats and options, and the ways to start. */
export class Setup {
  #optionFields = el("div");
  #queued = el("small");
  /** @type {Listing["queues"]} */
  #queues = [];

  /**
   * @param {import("./choices.js").Choices} choices
   * @param {Record<"bots" | "friends" | "challenge", () => void>} start
   */
  constructor(choices, start) {
    const { game } = choices;
    this.choices = choices;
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
          choices.choose({ seats });
          this.#drawOptions();
          this.showQueues(this.#queues);
        }),
      el("button", { class: "primary large", type: "submit" }, t("play"), this.#queued),
      el(
        "div",
        { class: "starts" },
        button("bot", t("play_bot"), start.bots),
        button("link", t("invite"), start.friends),
        game.seats.includes(2) && button("swords", t("challenge"), start.challenge),
      ),
      levels.length > 1 &&
        segmentField(t("level"), levels, choices.level, (level) => choices.choose({ level })),
      el(
        "details",
        {},
        el("summary", {}, t("options")),
        el("p", { class: "hint" }, t("options.hint")),
        this.#optionFields,
        selectField(t("clock"), clocks, choices.clock, (clock) => choices.choose({ clock })),
      ),
    );
  }

  /** @param {Listing["queues"]} queues */
  showQueues(queues) {
    this.#queues = queues;
    const { game, seats } = this.choices;
    const count = queues.find((each) => each.game === game.id && each.seats === seats)?.waiting;
    this.#queued.textContent = count ? t("queue.count", { count }) : "";
  }

  #drawOptions() {
    const { game, seats } = this.choices;
    fill(this.#optionFields, ...optionsFor(game, seats).map((option) => this.#field(option)));
  }

  /** @param {GameOption} option */
  #field(option) {
    const { game } = this.choices;
    const { values = [], labels = [], min, max } = option;
    const label = gameText(game, option.label);
    const chosen = this.choices.value(option);
    /** @param {Scalar} value */
    const set = (value) => this.choices.set(option, value);
    if (min != null && max != null) return numberField(label, { min, max }, Number(chosen), set);
    if (!labels.length && values.length === 2 && values.every((it) => typeof it === "boolean")) {
      return switchField(label, chosen === true, (box) => set(box.checked));
    }
    const choices = values.map((value) => ({ value, label: optionValue(game, option, value) }));
    return selectField(label, choices, chosen, set);
  }
}
