import { el, fill, icon, iconButton, setAttributes } from "../site/dom.js";
import { t } from "../site/text.js";

const STEP_MS = 900;

/** The controls that step, play and scrub through a game's moves. */
export class Transport {
  place = 0;
  #timer = 0;
  #slider = el("input", { type: "range", min: 0, "aria-label": t("replay.move") });
  #counter = el("span", { class: "counter" });
  #play = iconButton("play", t("replay.play"), () => this.toggle());
  #last;
  #show;

  /**
   * @param {number} last The final position's place.
   * @param {(place: number, stepped: boolean) => number} show Returns how long it takes to see.
   */
  constructor(last, show) {
    this.#last = last;
    this.#show = show;
    this.#slider.max = String(last);
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    const buttons = el(
      "div",
      { class: "steps" },
      iconButton("first", t("replay.first"), () => this.seek(0)),
      iconButton("back", t("replay.previous"), () => this.seek(this.place - 1)),
      this.#play,
      iconButton("next", t("replay.next"), () => this.seek(this.place + 1)),
      iconButton("last", t("replay.last"), () => this.seek(last)),
    );
    const scrubber = el("div", { class: "scrubber" }, this.#slider, this.#counter);
    this.element = el("footer", { class: "transport" }, buttons, scrubber);
  }

  /** @param {number} place */
  seek(place) {
    this.pause();
    this.#moveTo(place);
  }

  toggle() {
    if (this.#timer) return this.pause();
    this.#label("pause");
    this.#advance(this.place === this.#last ? 0 : this.place + 1);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#label("play");
  }

  /** @param {number} place */
  #advance(place) {
    const busyFor = this.#moveTo(place);
    if (this.place === this.#last) return this.pause();
    this.#timer = setTimeout(() => this.#advance(this.place + 1), Math.max(STEP_MS, busyFor));
  }

  /** @param {number} wanted */
  #moveTo(wanted) {
    const place = Math.max(0, Math.min(this.#last, wanted));
    const stepped = place === this.place + 1;
    this.place = place;
    this.#slider.value = String(place);
    this.#counter.textContent = `${place} / ${this.#last}`;
    return this.#show(place, stepped);
  }

  /** @param {"play" | "pause"} name */
  #label(name) {
    const label = t(`replay.${name}`);
    if (this.#play.title === label) return;
    fill(setAttributes(this.#play, { "aria-label": label, title: label }), icon(name));
  }
}
