import { emblem } from "../lobby/emblem.js";
import { NameField } from "../lobby/name-field.js";
import { showRefusal } from "../net/refusal.js";
import { el, icon, refill } from "../site/dom.js";
import { frame } from "../site/frame.js";
import { toast } from "../site/notices.js";
import { go } from "../site/router.js";
import { t } from "../site/text.js";
import { openHelp, tableOptions } from "./help.js";
import { avatar } from "./seat.js";

/** @typedef {import("./scene.js").Scene} Scene */

/** A table seen from outside: before it starts, or before the visitor has a name. */
export class WaitingRoom {
  #seats = el("ul", { class: "seat-list" });
  #state = el("p", { role: "status" });
  #ways = el("div", { class: "ways" });
  #watching = false;
  #session;
  #id;

  /** @param {import("../main.js").Site} site @param {string} id @param {Scene} scene */
  constructor({ session, games }, id, { game, room }) {
    this.#session = session;
    this.#id = id;
    const help = el("button", { class: "quiet", onclick: () => openHelp(game) }, t("help"));
    this.heading = el("h1");
    const options = el("details", {}, el("summary", {}, t("options")), tableOptions(game, room));
    const parts = [
      emblem(game, games),
      this.heading,
      this.#state,
      this.#seats,
      this.#ways,
      options,
      help,
    ];
    this.element = frame("narrow", el("div", { class: "panel waiting-room" }, ...parts));
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { room, view } = scene;
    const free = room.seats.filter((seat) => !seat.player && !seat.bot).length;
    const open = view.status === "open";
    this.heading.textContent = scene.plain(scene.game.name);
    document.title = `${this.heading.textContent} · Parlour`;
    this.#state.textContent = open ? t("room.needs", { count: free }) : t(`room.${view.status}`);
    refill(this.#seats, [room.seats, view.seat], () =>
      scene.seats.map((seat) => {
        const presence = el("small", {}, scene.presence(seat));
        return el("li", {}, avatar(scene, seat), el("bdi", {}, scene.name(seat)), presence);
      }),
    );
    const seated = view.seat !== null;
    refill(this.#ways, [seated, open], () => (seated ? this.#sharing() : [this.#entrance(open)]));
  }

  /** @param {boolean} open */
  #entrance(open) {
    const name = new NameField(this.#session);
    const join = () => this.#session.link.request("join", { table: this.#id });
    const watch = () => {
      if (open && !this.#watching) toast(t("room.watching"));
      this.#watching = true;
    };
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      name.signedIn(open ? join : watch);
    };
    return el(
      "form",
      { onsubmit },
      name.element,
      el("button", { class: "primary large" }, t(open ? "join" : "watch")),
      open && el("button", { type: "button", onclick: () => name.signedIn(watch) }, t("watch")),
    );
  }

  #sharing() {
    const url = location.origin + location.pathname;
    const address = el("input", { readonly: true, value: url, "aria-label": t("room.link") });
    address.addEventListener("focus", () => address.select());
    const copy = async () => {
      address.select();
      // A plain-http origin has no clipboard, but the older command still works there.
      const written = navigator.clipboard?.writeText(url).then(
        () => true,
        () => false,
      );
      toast(t((await written) || document.execCommand("copy") ? "room.copied" : "room.copy_it"));
    };
    // Dismissing the share sheet rejects, and needs no answer.
    const share = () => navigator.share({ url }).catch(() => null);
    const leave = () =>
      this.#session.link.request("leave", { table: this.#id }).then(() => go(""), showRefusal);
    const local = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);
    return [
      el("p", {}, t("room.share")),
      address,
      local && el("p", { class: "hint" }, t("room.local")),
      el("button", { class: "primary", onclick: copy }, icon("link"), t("room.copy")),
      "share" in navigator && el("button", { onclick: share }, t("room.send")),
      el("button", { onclick: leave }, t("room.leave")),
    ];
  }
}
