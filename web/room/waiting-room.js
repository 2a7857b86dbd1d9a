import { emblem } from "../lobby/emblem.js";
import { NameField } from "../lobby/name-field.js";
import { showRefusal } from "../net/refusal.js";
import { el, icon, refill } from "../site/dom.js";
import { frame, section, setTitle } from "../site/frame.js";
import { announce, toast } from "../site/notices.js";
import { go, pageLink } from "../site/router.js";
import { shareBox } from "../site/sharing.js";
import { t } from "../site/text.js";
import { openHelp, tableOptions } from "../table/help.js";
import { playSound } from "../table/sounds.js";
import { SeatList } from "./seat-list.js";
import { describeWait } from "./wait.js";

/** @typedef {import("../table/scene.js").Scene} Scene */

/** A table seen from outside: before it starts, or before the visitor has a place at it. */
export class WaitingRoom {
  #seats = new SeatList((type, fields) => this.#ask(type, fields));
  #state = el("p", { role: "status" });
  #hint = el("p", { class: "hint" });
  #ways = el("div", { class: "ways" });
  #aside = el("div", { class: "room-aside" });
  /** @type {string[] | null} */
  #present = null;
  #site;
  #id;
  #chat;

  /**
   * @param {import("../main.js").Site} site @param {string} id @param {Scene} scene
   * @param {import("./chat.js").Chat} chat
   */
  constructor(site, id, scene, chat) {
    this.#site = site;
    this.#id = id;
    this.#chat = chat;
    const { game, room } = scene;
    const name = scene.plain(game.name);
    const help = el("button", { class: "quiet", onclick: () => openHelp(game) }, t("help"));
    const panel = el(
      "div",
      { class: "panel waiting-room" },
      emblem(game, site.games),
      el("div", { class: "setup-head" }, el("h1", {}, name), help),
      ...[this.#state, this.#seats.element, this.#hint, this.#ways],
      el("details", {}, el("summary", {}, t("options")), tableOptions(game, room)),
    );
    this.element = frame("room", panel, this.#aside);
    setTitle(name);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { room, view } = scene;
    const { session, about } = this.#site;
    const seated = view.seat !== null;
    const hosting = seated && room.host === session.player?.id && !scene.isChallenge;
    const taken = scene.seats.length - scene.free;
    const invited = seated && scene.invited.includes(Number(view.seat));
    const arranging = hosting && !scene.invited.length;
    const startable = arranging && scene.game.seats.includes(taken);

    this.#state.textContent = describeWait(scene, hosting);
    this.#seats.draw(scene, arranging);
    const even = scene.seats.length > 2 && scene.seats.length % 2 === 0;
    this.#hint.textContent = arranging && even ? t("room.partners") : "";
    const offers = seated
      ? [invited, startable && [taken, scene.free], scene.invited]
      : [scene.joinable];
    refill(this.#ways, [view.status, offers], () => {
      return seated ? this.#seatedWays(scene, invited, startable) : [this.#entrance(scene)];
    });
    const sharing = seated && scene.free > 0;
    refill(this.#aside, [sharing, session.link.online], () => [
      sharing &&
        section(
          t("invite"),
          el("p", { class: "hint" }, t(room.public ? "room.listed" : "room.unlisted")),
          shareBox(about, `t/${this.#id}`),
        ),
      session.link.online && el("div", { class: "panel" }, this.#chat.element),
    ]);
    this.#greetNewcomers(scene);
  }

  /** @param {Scene} scene */
  #greetNewcomers({ room }) {
    const people = room.seats.flatMap(({ player }) => player ?? []);
    for (const { name } of people.filter(({ id }) => this.#present?.includes(id) === false)) {
      announce(t("room.joined", { name }));
      playSound("turn");
    }
    this.#present = people.map(({ id }) => id);
  }

  /** @param {string} type */
  #ask(type, fields = {}) {
    return this.#site.session.link.request(type, { table: this.#id, ...fields }).catch(showRefusal);
  }

  /** @param {Scene} scene @param {boolean} invited @param {boolean} startable */
  #seatedWays(scene, invited, startable) {
    const leave = async () => (await this.#ask("leave")) && go("");
    const count = scene.seats.length - scene.free;
    const start = scene.free ? t("room.start_with", { count }) : t("room.start");
    const offered = scene.isChallenge || scene.invited.length > 0;
    /** @param {string} type @param {string} label */
    const primary = (type, label) =>
      el("button", { class: "primary large", onclick: () => this.#ask(type) }, label);
    return [
      invited && primary("join", t("accept")),
      startable && primary("start", start),
      el(
        "button",
        { onclick: leave },
        t(invited ? "decline" : offered ? "withdraw" : "room.leave"),
      ),
    ];
  }

  /** @param {Scene} scene */
  #entrance({ joinable, view }) {
    if (view.status === "finished") {
      return pageLink(
        `r/${this.#id}`,
        { class: "button primary large" },
        icon("play"),
        t("replay"),
      );
    }
    const { session, matchmaker } = this.#site;
    const name = new NameField(session);
    const join = () => matchmaker.sit("join", { table: this.#id });
    const watch = () => view.status === "open" && toast(t("room.watching"));
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      name.signedIn(joinable ? join : watch);
    };
    const mayWatch = joinable && view.status === "open" && !session.known;
    return el(
      "form",
      { onsubmit },
      name.element,
      el("button", { class: "primary large" }, t(joinable ? "join" : "watch")),
      mayWatch && el("button", { type: "button", onclick: () => name.signedIn(watch) }, t("watch")),
    );
  }
}
