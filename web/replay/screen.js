import { cardOf, keysOf } from "../cards/names.js";
import { el } from "../site/dom.js";
import { Felt } from "../table/felt.js";
import { HandOrder } from "../table/hand-order.js";
import { Log } from "../table/log.js";
import { movesIn } from "../table/moves.js";
import { Scene } from "../table/scene.js";
import { SidePanel } from "../table/side-panel.js";

/** Draws any moment of a finished game on the ordinary felt. */
export class Screen {
  element = el("main");
  log = new Log();
  panel = new SidePanel(this.log);
  /** @type {Felt | null} */
  felt = null;
  #game;

  /** @param {Game} game @param {Replay} replay */
  constructor(game, replay) {
    this.#game = game;
    this.replay = replay;
    this.scene = this.#sceneAt(0);
  }

  /** @param {number} place */
  #sceneAt(place) {
    const { room, frames } = this.replay;
    const { view, labels } = frames[place];
    const seats = room.seats.map((seat) => ({ ...seat, connected: true, held: false }));
    // With every card up, the first seat's hand takes the large place at the bottom.
    const seen = {
      ...view,
      zones: this.#withHandsSorted(view),
      seat: view.seat ?? 0,
      prompt: null,
    };
    return new Scene(this.#game, { ...room, seats, labels }, seen, true);
  }

  /** @param {View} view */
  #withHandsSorted({ zones }) {
    const order = new HandOrder(this.#game, "");
    const fans = this.replay.room.zones.filter((it) => it.per_seat && it.layout === "fan");
    const sorted = Object.entries(zones).map(([name, zone]) => {
      if (!zone.cards || !fans.some((fan) => name.startsWith(`${fan.name}:`))) return [name, zone];
      const runs = order.runs(keysOf(zone.cards), undefined);
      return [name, { ...zone, cards: runs.flatMap((run) => run.keys.map(cardOf)) }];
    });
    return Object.fromEntries(sorted);
  }

  /**
   * @param {number} place @param {boolean} stepped Whether it follows the moment now shown.
   * @returns {number} Milliseconds until all of it has been seen.
   */
  show(place, stepped) {
    const { frames, room, table } = this.replay;
    const scene = this.#sceneAt(place);
    this.scene = scene;
    const told = frames.slice(stepped ? place : 0, place + 1);
    const events = told.flatMap(({ seq, events }) => events.map((event) => ({ ...event, seq })));
    if (!stepped) this.log.clear();
    this.log.add(scene, {
      view: scene.view,
      room,
      seq: frames[place].seq,
      events,
      first: !stepped,
    });
    if (!this.felt?.fits(scene)) {
      this.felt = new Felt(scene, `replay ${table}`, () => null);
      this.element.replaceChildren(this.felt.element);
    }
    const { felt } = this;
    felt.motion.hurry();
    felt.element.classList.toggle("ended", place === frames.length - 1);
    this.log.showLatest(scene, felt.slots.ticker);
    this.panel.draw(scene, felt.slots.glance);
    felt.draw(scene, stepped ? movesIn(events) : []);
    return felt.motion.busyFor;
  }
}
