import { openDialog } from "../site/dialog.js";
import { el, fill, iconButton } from "../site/dom.js";
import { t } from "../site/text.js";

const BUBBLE_MS = 4000;

/** Where there is no room for the chat beside the table: a button that counts what was missed. */
export class ChatButton {
  element = iconButton("chat", t("chat"), () => this.#open());
  /** The latest line, over the table for a moment. */
  bubble = el("p", { class: "bubble", "aria-hidden": true });
  #count = el("span", { class: "pip", "aria-hidden": true });
  #timer = 0;
  #chat;

  /** @param {import("./chat.js").Chat} chat */
  constructor(chat) {
    this.#chat = chat;
    this.element.append(this.#count);
    chat.addEventListener("line", (event) => {
      if (chat.element.checkVisibility()) return;
      const { player, text } = /** @type {CustomEvent<ChatLine>} */ (event).detail;
      this.#count.textContent = String(Number(this.#count.textContent) + 1);
      fill(this.bubble, el("bdi", {}, player.name), ` ${text}`);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => fill(this.bubble), BUBBLE_MS);
    });
  }

  #open() {
    const { element } = this.#chat;
    const home = element.parentElement;
    fill(this.#count);
    fill(this.bubble);
    openDialog(t("chat"), [element]).addEventListener("close", () => home?.append(element));
    this.#chat.focus();
  }
}
