import { el, icon, refill } from "../site/dom.js";
import { initial } from "../site/people.js";
import { t } from "../site/text.js";
import { duration } from "../site/times.js";

/** @typedef {import("./scene.js").Scene} Scene */

export const HURRY_SECONDS = 10;

/** @param {Scene} scene @param {number} seat */
export function avatar(scene, seat) {
  const { player, bot } = scene.room.seats[seat];
  const sign = player ? initial(player.name) : bot && icon("bot");
  const colour = player || bot ? scene.colour(seat) : "free";
  return el("span", { class: `avatar ${colour}`, "aria-hidden": true }, sign);
}

/** One player's place: who they are, their score and badges, their clock and their zones. */
export class Seat {
  #portrait = el("span", { class: "portrait" });
  #name = el("bdi");
  #status = el("small");
  #score = el("span", { class: "score" });
  #clock = el("span", { class: "clock", role: "timer" });
  #turn = el("span", { class: "turn" });
  #badges = el("div", { class: "badges" });
  zones = el("div", { class: "seat-zones" });

  /** @param {number} seat */
  constructor(seat) {
    this.seat = seat;
    const who = el("span", { class: "who" }, this.#name, el("span", {}, this.#clock, this.#status));
    const parts = [this.#portrait, who, this.#score, this.#turn];
    this.plate = el("div", { class: "plate" }, ...parts);
    const attributes = { class: "seat", role: "group", "data-seat": seat };
    this.element = el("div", attributes, this.plate, this.#badges, this.zones);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { seat } = this;
    const { view } = scene;
    const name = scene.name(seat);
    const mine = scene.me;
    const partner = mine !== null && mine !== seat && scene.teamOf(mine).includes(seat);
    const absent = scene.isAbsent(seat);
    const status = partner && !absent ? t("seat.partner") : scene.presence(seat);
    const waiting = view.waiting.includes(seat);
    const [main, ...infos] = scene.infos(seat);
    const badges = scene.badges(seat);

    this.element.className = `seat ${scene.colour(seat)}`;
    this.element.classList.toggle("waiting", waiting);
    this.element.classList.toggle("absent", absent);
    this.element.setAttribute("aria-label", name);
    refill(this.#portrait, [name, scene.colour(seat)], () => [avatar(scene, seat)]);
    this.#name.textContent = name;
    this.#status.textContent = status;
    refill(this.#turn, waiting, () => [
      waiting && el("span", { class: "unseen" }, t("seat.to_play")),
    ]);
    refill(this.#score, main ?? null, () =>
      main ? [el("span", { class: "unseen" }, `${main.label} `), ...scene.rich(main.value)] : [],
    );
    refill(this.#badges, [infos, badges], () => [
      ...infos.map((info) => infoChip(scene, info)),
      ...badges.map((badge) => el("span", { class: "badge" }, ...scene.rich(badge))),
    ]);
  }

  /** @param {number | null} seconds Left on this seat's clock. @param {number} allowed */
  showTime(seconds, allowed) {
    const time = seconds === null ? "" : duration(Math.ceil(seconds));
    if (time === this.#clock.textContent) return;
    this.#clock.textContent = time;
    this.plate.classList.toggle("hurry", seconds !== null && seconds <= HURRY_SECONDS);
    this.plate.style.setProperty("--left", String(seconds === null ? 0 : seconds / allowed));
  }
}

/** @param {Scene} scene @param {{label: string, value: unknown}} info */
export function infoChip(scene, { label, value }) {
  return el("span", { class: "info" }, `${label} `, el("strong", {}, ...scene.rich(value)));
}
