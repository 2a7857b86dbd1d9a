import { el, icon, iconButton, refill } from "../site/dom.js";
import { levelName, t } from "../site/text.js";
import { avatar } from "../table/seat.js";

/** @typedef {import("../table/scene.js").Scene} Scene */

/** Who sits where before the start, with the host's tools for bots and for the order. */
export class SeatList {
  element = el("ol", { class: "seat-list" });
  /** The control to focus once the site has moved its seat. */
  #following = "";
  #ask;

  /** @param {(type: string, fields: object) => void} ask Sends a request about this table. */
  constructor(ask) {
    this.#ask = ask;
  }

  /** @param {Scene} scene @param {boolean} hosting */
  draw(scene, hosting) {
    const hadFocus = this.element.contains(document.activeElement);
    refill(this.element, [scene.room.seats, scene.view.seat, scene.room.host, hosting], () =>
      scene.seats.map((seat) => this.#row(scene, seat, hosting)),
    );
    if (!hadFocus || this.element.contains(document.activeElement)) return;
    const next = this.element.querySelector(this.#following || "button");
    if (next instanceof HTMLElement) next.focus();
  }

  /** @param {Scene} scene @param {number} seat @param {boolean} hosting */
  #row(scene, seat, hosting) {
    const { seats, host, clock } = scene.room;
    const { player, bot } = seats[seat];
    const across = (seat + seats.length / 2) % seats.length;
    const facing = seats.length > 2 && (seats[across]?.player || seats[across]?.bot);
    const notes = [
      !(hosting && bot) && scene.presence(seat),
      player && player.id === host && clock !== "leisure" && t("seat.host"),
      facing && t("seat.opposite", { name: scene.name(across) }),
    ];
    const small = el("small", {}, notes.filter(Boolean).join(" · "));
    const words = el("span", { class: "entry-words" }, el("bdi", {}, scene.name(seat)), small);
    const tools = hosting ? this.#tools(scene, seat) : [];
    const attributes = { "data-place": seat, class: player || bot ? null : "vacant" };
    return el("li", attributes, avatar(scene, seat), words, ...tools);
  }

  /** @param {Scene} scene @param {number} seat */
  #tools(scene, seat) {
    const { game, seats } = scene;
    const { player, bot } = scene.room.seats[seat];
    const name = scene.name(seat);
    /** @param {string | null} level */
    const seatBot = (level) => {
      this.#following = `[data-place="${seat}"] :is(select, button)`;
      this.#ask("seat_bot", { seat, level });
    };
    const below = (seat + 1) % seats.length;
    const moveDown = () => {
      this.#following = `[data-place="${below}"] .for-down`;
      this.#ask("arrange", { order: seats.with(seat, below).with(below, seat) });
    };
    const levels = el(
      "select",
      { "aria-label": t("level"), onchange: () => seatBot(levels.value) },
      ...game.bots.map((value) =>
        el("option", { value, selected: value === bot }, levelName(game, value)),
      ),
    );
    const add = el(
      "button",
      { onclick: () => seatBot(game.bots[0]) },
      icon("bot"),
      t("room.add_bot"),
    );
    return [
      !player && !bot && game.bots.length > 0 && add,
      !player && bot && game.bots.length > 1 && levels,
      !player && bot && iconButton("close", t("room.remove", { name }), () => seatBot(null)),
      seats.length > 2 && (player || bot) && iconButton("down", t("room.move", { name }), moveDown),
    ];
  }
}
