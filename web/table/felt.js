import { Controls } from "../controls/controls.js";
import { el, icon, refill } from "../site/dom.js";
import { announce } from "../site/notices.js";
import { t } from "../site/text.js";
import { Grid } from "./grid.js";
import { Hand } from "./hand.js";
import { HandOrder } from "./hand-order.js";
import { Motion } from "./motion.js";
import { findSweeps } from "./moves.js";
import { describeTurn } from "./readout.js";
import { ownerOf } from "./scene.js";
import { infoChip, Seat } from "./seat.js";
import { clockwise, MOST_AROUND, sideOf } from "./seating.js";
import { Zone } from "./zone.js";

/** @typedef {import("./scene.js").Scene} Scene */

/** @param {Scene} scene */
const shapeOf = ({ view }) =>
  JSON.stringify([view.seat, view.teams, Object.keys(view.zones), Boolean(view.grid)]);

/** The playing surface. Its shape comes from the room's zones, and never from which game it is. */
export class Felt {
  /** @type {Map<string, Zone | Hand>} */
  #places = new Map();
  /** @type {Hand | null} */
  hand = null;
  #grid = new Grid();
  #infos = el("div", { class: "infos" });
  #words = el("p", { class: "prompt-text" });
  #handTitle = el("span", { class: "hand-title" });
  #sortLabel = el("span");
  #controls;
  #scene;
  #act;
  /** Where the page puts what is not part of the game: recent lines, notes, ways to go on. */
  slots = {
    ticker: el("div", { class: "ticker" }),
    glance: el("div", { class: "glance" }),
    offers: el("div", { class: "actions" }),
    notice: el("div", { class: "notice", role: "status" }),
  };

  /** @param {Scene} scene @param {string} table @param {Act} act */
  constructor(scene, table, act) {
    this.#scene = scene;
    this.#act = act;
    this.#controls = new Controls(this.#grid, act);
    this.motion = new Motion(scene.game, this.#places);
    this.seats = scene.seats.map((seat) => new Seat(seat));
    const shared = el("div", { class: "shared" });
    const centre = el("div", { class: "centre" }, shared, this.slots.glance);

    for (const name of Object.keys(scene.view.zones)) {
      const spec = scene.spec(name);
      const owner = ownerOf(name);
      if (name === scene.hand) {
        this.hand = new Hand(scene, name, new HandOrder(scene.game, table), this.#controls.picker);
        this.#places.set(name, this.hand);
      } else if (spec) {
        const zone = new Zone(name, spec);
        const middle = spec.layout === "trick" ? centre : shared;
        (owner === null ? middle : this.seats[owner].zones).append(zone.element);
        this.#places.set(name, zone);
      }
    }
    if (scene.view.grid) centre.append(this.#grid.element);

    // With nothing lying before each player, the seats are simply a scoreboard.
    const around = scene.room.zones.some((zone) => zone.per_seat);
    const [left, top, right, bottom] = ["left", "top", "right", "bottom"].map((side) => {
      const order = clockwise(scene);
      const here = order.filter((_, at) => (around ? sideOf(at, order.length) : "top") === side);
      return el("div", { class: `side ${side}` }, ...here.map((seat) => this.seats[seat].element));
    });
    if (this.hand) bottom.append(this.#handTools(this.hand));

    const { bar, panel, letters } = this.#controls;
    const shape = [around ? "around" : "scoreboard", scene.view.grid ? "with-grid" : ""];
    if (scene.seats.length > MOST_AROUND) shape.push("crowded");
    this.element = el(
      "div",
      { class: `felt ${shape.join(" ")}`, "data-seats": scene.seats.length },
      ...[left, top, right, this.#infos, centre, panel, this.slots.ticker],
      el("div", { class: "prompt" }, this.slots.notice, this.#words, bar, this.slots.offers),
      ...[letters.element, this.hand?.element, bottom, this.motion.element],
    );
  }

  /** Whether it can draw a scene, or a new felt must be made. @param {Scene} scene */
  fits(scene) {
    return shapeOf(scene) === shapeOf(this.#scene);
  }

  /** @param {Scene} scene @param {CardMove[]} moves Those that led here from the last scene. */
  draw(scene, moves) {
    const before = moves.length ? this.motion.snapshot() : null;
    /** @type {Map<CardMove, HTMLElement>} */
    const sweeps = new Map();
    for (const [move, heap] of findSweeps(this.#scene.view.zones, moves)) {
      const zone = this.#places.get(move.from);
      if (!(zone instanceof Zone)) continue;
      zone.draw(scene, heap);
      sweeps.set(move, zone.release());
    }
    this.#scene = scene;

    const infos = scene.infos(null);
    refill(this.#infos, infos, () => infos.map((info) => infoChip(scene, info)));
    for (const seat of this.seats) seat.draw(scene);
    if (scene.view.grid) this.#grid.draw(scene);
    const turn = describeTurn(scene);
    refill(this.#words, scene.plain(turn), () => scene.rich(turn));
    this.element.classList.toggle("my-turn", scene.view.prompt !== null);
    this.#controls.draw(scene);
    for (const place of this.#places.values()) place.draw(scene);
    this.#drawHandTools();
    this.#markTargets();
    if (before) this.motion.play(moves, before, sweeps);
  }

  /** The set-up is told only by its outcome, so deal the hands out from the middle. */
  deal() {
    const zones = Object.entries(this.#scene.view.zones);
    const shared = zones.filter(([name]) => ownerOf(name) === null);
    const [from] = shared.toSorted(([, one], [, other]) => other.count - one.count)[0] ?? [];
    if (!from) return;
    /** @type {CardMove[]} */
    const moves = zones
      .filter(([name]) => ownerOf(name) !== null)
      .map(([to, { count, cards }]) => ({ effect: "move", from, to, count, cards }));
    this.motion.play(moves, this.motion.snapshot(), new Map());
  }

  /** The control that a keyboard player would want first. */
  get firstControl() {
    const { panel, bar } = this.#controls;
    const placing = this.#scene.view.prompt?.actions.some((action) => action.kind === "cell");
    const control =
      panel.querySelector("input, button") ??
      this.hand?.element.querySelector(".playable") ??
      (placing ? this.#grid.element.querySelector("[tabindex='0']") : bar.querySelector("button"));
    return /** @type {HTMLElement | null} */ (control);
  }

  /** A zone or a seat on offer can be tapped, as well as chosen from the bar. */
  #markTargets() {
    const actions = this.#scene.view.prompt?.actions ?? [];
    /** @param {HTMLElement} element @param {string} kind @param {Scalar} option */
    const mark = (element, kind, option) => {
      const action = actions.find(
        (it) => it.kind === kind && "options" in it && it.options.some((each) => each === option),
      );
      element.classList.toggle("target", Boolean(action));
      element.onclick = action ? () => this.#act(action, option) : null;
    };
    for (const [name, place] of this.#places) {
      if (place instanceof Zone) mark(place.element, "zone", name);
    }
    for (const { plate, seat } of this.seats) mark(plate, "seat", seat);
  }

  /** @param {Hand} hand */
  #handTools(hand) {
    const onclick = () => {
      hand.sortNextWay();
      this.#drawHandTools();
      announce(t(`sort.${hand.mode}`));
    };
    const name = el("span", { class: "unseen" }, `${t("sort")}: `);
    const sort = el("button", { class: "sort", onclick }, icon("sort"), name, this.#sortLabel);
    for (const gesture of ["keyup", "pointerup"]) {
      hand.element.addEventListener(gesture, () => setTimeout(() => this.#drawHandTools()));
    }
    return el("div", { class: "hand-tools" }, this.#handTitle, sort);
  }

  #drawHandTools() {
    if (!this.hand) return;
    const { title, mode } = this.hand;
    refill(this.#handTitle, title, () => this.#scene.rich(title));
    this.#sortLabel.textContent = t(`sort.${mode}`);
  }
}
