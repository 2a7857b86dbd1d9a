import { challenge } from "../lobby/challenge.js";
import { showRefusal } from "../net/refusal.js";
import { el, icon } from "../site/dom.js";
import { go, pageLink } from "../site/router.js";
import { t } from "../site/text.js";

/** @typedef {import("./scene.js").Scene} Scene */

/** The ways to go on from a game that is over. */
export class Onward {
  #site;
  #table;

  /** @param {import("../main.js").Site} site @param {string} table */
  constructor(site, table) {
    this.#site = site;
    this.#table = table;
  }

  /** What the main ways depend on. @param {Scene} scene */
  state({ room, view }) {
    return [view.status, room.rematch, this.#isOffered(room)];
  }

  /** @param {Room} room */
  #isOffered({ rematch }) {
    const { matchmaker } = this.#site;
    const next = matchmaker.standing.tables.find(({ table }) => table === rematch);
    return next !== undefined && matchmaker.isInvited(next);
  }

  /** @param {Scene} scene */
  main(scene) {
    const { room, view } = scene;
    const lobby = pageLink("", { class: "button" }, t("lobby"));
    if (view.status !== "finished" || view.seat === null) return [lobby];
    const onclick = () =>
      this.#site.matchmaker.sit("rematch", { table: this.#table }).catch(showRefusal);
    const label = this.#isOffered(room)
      ? "rematch.accept"
      : scene.others.length
        ? "rematch"
        : "play_again";
    return [lobby, el("button", { class: "primary", onclick }, t(label))];
  }

  /** @param {Scene} scene */
  others(scene) {
    const { game, room, view } = scene;
    if (view.status !== "finished") return [];
    const queue = () => {
      go("");
      this.#site.matchmaker.queue(game.id, room.seats.length).catch(showRefusal);
    };
    const seated = view.seat !== null;
    const [rival] = scene.others;
    const duel = seated && rival && room.seats.length === 2 && !scene.isChallenge;
    const dare = () => challenge(this.#site, game, { opponent: rival.id });
    return [
      pageLink(`r/${this.#table}`, { class: "button quiet" }, icon("play"), t("replay")),
      duel && el("button", { class: "quiet", onclick: dare }, icon("swords"), t("challenge")),
      seated &&
        rival &&
        !room.host &&
        el("button", { class: "quiet", onclick: queue }, t("queue_again")),
    ];
  }
}
