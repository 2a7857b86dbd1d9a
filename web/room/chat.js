import { showRefusal } from "../net/refusal.js";
import { arrange, el, icon, iconButton, setAttributes } from "../site/dom.js";
import { announce } from "../site/notices.js";
import { recall, remember } from "../site/storage.js";
import { t } from "../site/text.js";

const LONGEST_LINE = 300;
const KEPT_LINES = 200;
const MOST_MUTED = 200;
// Lines older than this are the table's past, which arrives with every watch.
const FRESH_MS = 5000;
const EVERYONE = "*";

const mutes = () => recall("muted", /** @type {string[]} */ ([]));

/** A table's talk. Anyone, or everyone, can be muted. Event: `line`, with a new one as `detail`. */
export class Chat extends EventTarget {
  /** @type {Map<number, {line: ChatLine, item: HTMLElement}>} */
  #lines = new Map();
  #list = el("ol");
  #muted = el("div", { class: "muted" });
  #input = el("input", { type: "text", maxlength: LONGEST_LINE, enterkeyhint: "send" });
  #quiet = iconButton("mute", t("chat.mute_all"), () => this.#toggle(EVERYONE));
  #session;

  /** @param {import("../net/session.js").Session} session @param {string} table @param {AbortSignal} signal */
  constructor(session, table, signal) {
    super();
    this.#session = session;
    setAttributes(this.#input, { "aria-label": t("chat.say"), placeholder: t("chat.say") });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#say(table);
    };
    const send = el("button", { class: "icon-button", "aria-label": t("chat.send") }, icon("send"));
    const scroller = { class: "chat-lines", tabindex: 0, role: "group", "aria-label": t("chat") };
    this.element = el(
      "div",
      { class: "chat" },
      el("div", { class: "chat-head" }, el("h2", {}, t("chat")), this.#muted, this.#quiet),
      el("div", scroller, this.#list),
      el("form", { onsubmit }, this.#input, send),
    );
    session.link.onMessage("chat", (it) => it.table === table && this.#take(it.lines), signal);
    this.#draw();
  }

  get silent() {
    return this.#lines.size === 0;
  }

  focus() {
    this.#input.focus();
  }

  /** @param {string} table */
  async #say(table) {
    const text = this.#input.value.trim();
    if (!text) return;
    this.#input.value = "";
    try {
      await this.#session.link.request("chat", { table, text });
    } catch (error) {
      this.#input.value ||= text;
      showRefusal(error);
    }
  }

  /** @param {ChatLine[]} lines */
  #take(lines) {
    for (const line of lines.filter(({ number }) => !this.#lines.has(number))) {
      this.#lines.set(line.number, { line, item: this.#item(line) });
      this.#lines.delete(line.number - KEPT_LINES);
      const fresh = this.#session.link.now() - line.at < FRESH_MS;
      if (!fresh || this.#isMine(line) || !this.#isHeard(line)) continue;
      announce(`${line.player.name}: ${line.text}`);
      this.dispatchEvent(new CustomEvent("line", { detail: line }));
    }
    this.#draw();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {ChatLine} line */
  #isMine({ player }) {
    return player.id === this.#session.player?.id;
  }

  /** @param {ChatLine} line */
  #isHeard(line) {
    return this.#isMine(line) || !mutes().some((id) => id === EVERYONE || id === line.player.id);
  }

  /** @param {ChatLine} line */
  #item(line) {
    const { player, seat, text } = line;
    const mute = () => this.#toggle(player.id);
    return el(
      "li",
      {},
      el(
        "p",
        {},
        el("bdi", {}, player.name),
        seat === null && el("small", {}, ` ${t("chat.spectator")}`),
        " ",
        el("span", { dir: "auto" }, text),
      ),
      !this.#isMine(line) && iconButton("mute", t("chat.mute", { name: player.name }), mute),
    );
  }

  /** @param {string} id */
  #toggle(id) {
    const others = mutes().filter((each) => each !== id);
    remember("muted", mutes().includes(id) ? others : [id, ...others].slice(0, MOST_MUTED));
    this.#draw();
    // The button that was pressed may have gone with its line.
    if (id !== EVERYONE) this.#quiet.focus();
  }

  #draw() {
    const all = [...this.#lines.values()].sort((one, other) => one.line.number - other.line.number);
    const heard = all.filter(({ line }) => this.#isHeard(line));
    arrange(
      this.#list,
      heard.map(({ item }) => item),
    );
    const muted = mutes();
    const speakers = new Map(all.map(({ line }) => [line.player.id, line.player.name]));
    const undo = [...speakers].filter(([id]) => muted.includes(id));
    this.#muted.replaceChildren(
      ...undo.map(([id, name]) =>
        el(
          "button",
          { class: "quiet", onclick: () => this.#toggle(id) },
          t("chat.unmute", { name }),
        ),
      ),
    );
    this.#quiet.setAttribute("aria-pressed", String(muted.includes(EVERYONE)));
    this.#list.dataset.empty = t(muted.includes(EVERYONE) ? "chat.muted" : "chat.empty");
  }
}
