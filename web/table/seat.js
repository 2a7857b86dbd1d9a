import { el, icon, renderIfChanged } from "../site/dom.js";
import { initial } from "../site/players.js";
import { t } from "../site/text.js";
import { duration } from "../site/time-format.js";
import { hasTrick } from "./pile-contents.js";
import { place } from "./placing.js";

/** @typedef {import("./model.js").TableModel} TableModel */

export const LOW_TIME_SECONDS = 10;
// A nameplate narrower than this has no room for both an avatar and a name.
const NARROW_PLATE_PX = 116;
const TRICK_COUNT_PX = 70;

/** @param {TableModel} model @param {number} seat */
export function avatar(model, seat) {
  const { player, bot } = model.room.seats[seat];
  const sign = player ? initial(player.name) : bot && icon("bot");
  const colour = player || bot ? model.colour(seat) : "free";
  return el("span", { class: `avatar ${colour}`, "aria-hidden": true }, sign);
}

/** Returns the words under a seat's name. @param {TableModel} model @param {number} seat */
function statusOf(model, seat) {
  const { player, left } = model.room.seats[seat];
  const gone = left?.reason ?? model.view.retired?.[seat];
  if (gone) return t(`gone.${gone}`);
  if (model.isAbsent(seat) || seat === model.me) return model.presence(seat);
  if (model.me !== null && model.teamOf(model.me).includes(seat)) return t("seat.partner");
  return model.presence(seat) || (player && !player.account ? t("seat.guest") : "");
}

/** Draws one seat: its player, score, badges and clock. It also holds the seat's piles. */
export class Seat {
  #avatar = el("span", { class: "avatar-ring" });
  #name = el("bdi");
  #status = el("small");
  #score = el("span", { class: "score" });
  #clock = el("span", { class: "clock", role: "timer" });
  #absence = el("span", { class: "badge absence", role: "timer" });
  #turn = el("span", { class: "visually-hidden" });
  #own = el("span", { class: "own-chips" });
  /** Whether it keeps room for a count of tricks, which often appears only with the seat's bid. */
  #awaitsCount = false;
  chips = el("div", { class: "badges" }, this.#own, this.#absence);

  /** @param {number} seat */
  constructor(seat) {
    this.seat = seat;
    const line = el("span", {}, this.#clock, this.#status, this.#score);
    const who = el("span", { class: "who" }, this.#name, line);
    this.nameplate = el("div", { class: "nameplate" }, this.#avatar, who, this.#turn);
    const attributes = { class: "seat", role: "group", "data-seat": seat };
    this.element = el("div", attributes, this.nameplate, this.chips);
  }

  /** @param {TableModel} model */
  draw(model) {
    const { seat } = this;
    const { player, left } = model.room.seats[seat];
    const name = model.name(seat);
    const waiting = model.view.waiting.includes(seat);
    const retired = Boolean(left ?? model.view.retired?.[seat]);
    const all = model.infos(seat);
    const scored = `score:${seat}` in model.view.infos;
    const [main, ...infos] = scored ? all : [null, ...all];
    const badges = model.badges(seat);
    this.#awaitsCount = !infos.length && hasTrick(model);

    this.element.className = `seat ${model.colour(seat)}`;
    const absent = model.isAbsent(seat) && !retired;
    const guest = player !== null && !player.account;
    for (const [state, is] of Object.entries({ waiting, absent, retired, guest })) {
      this.element.classList.toggle(state, is);
    }
    this.element.setAttribute("aria-label", name);
    renderIfChanged(this.#avatar, [name, model.colour(seat)], () => [avatar(model, seat)]);
    this.#name.textContent = name;
    this.#status.textContent = statusOf(model, seat);
    this.nameplate.title = guest ? `${name} (${t("seat.guest")})` : name;
    this.#turn.textContent = waiting ? t("seat.to_play") : "";
    renderIfChanged(this.#score, main, () =>
      main
        ? [el("span", { class: "visually-hidden" }, `${main.label} `), ...model.rich(main.value)]
        : [],
    );
    renderIfChanged(this.#own, [infos, badges], () => [
      ...infos.map((info) => info && infoChip(model, info)),
      ...badges.map((badge) => el("span", { class: "badge" }, ...model.rich(badge))),
    ]);
  }

  /** The width that each chip needs. */
  get chipWidths() {
    const chips = [...this.chips.querySelectorAll(".info, .badge")];
    const widths = chips.map((chip) => chip.scrollWidth && chip.scrollWidth + 1).filter(Boolean);
    return this.#awaitsCount ? [TRICK_COUNT_PX, ...widths] : widths;
  }

  /** @param {SeatLayout} layout */
  place({ plate, chips, chipsBeside }) {
    place(this.nameplate, plate);
    place(this.chips, chips);
    this.nameplate.classList.toggle("slim", plate.width < NARROW_PLATE_PX);
    this.chips.classList.toggle("beside", chipsBeside);
  }

  /**
   * Shows the time left for the seat's turn, and for its player to come back.
   * @param {TableModel} model @param {number} now The server's time, in milliseconds.
   */
  showClocks({ view, room }, now) {
    /** @param {number} end */
    const left = (end) => Math.max(0, Math.ceil((end - now) / 1000));
    const deadline = view.deadlines?.[this.seat];
    const seconds = deadline ? left(deadline) : null;
    const time = seconds === null ? "" : duration(seconds);
    if (time !== this.#clock.textContent) {
      this.#clock.textContent = time;
      this.nameplate.classList.toggle("low-time", seconds !== null && seconds <= LOW_TIME_SECONDS);
      this.nameplate.style.setProperty("--left", String((seconds ?? 0) / (room.turn_seconds ?? 1)));
    }
    const { absence } = room.seats[this.seat];
    const words = absence && t(`grace.${absence.then}`, { time: duration(left(absence.ends)) });
    renderIfChanged(this.#absence, words ?? "", () => [words]);
  }
}

/** @param {TableModel} model @param {{label: string, value: unknown}} info */
export function infoChip(model, { label, value }) {
  const name = el("span", {}, `${label} `);
  return el("span", { class: "info" }, name, el("strong", {}, ...model.rich(value)));
}
