import { showRefusal } from "../net/refusal.js";
import { el } from "../site/dom.js";
import { t } from "../site/text.js";

const LONGEST_NAME = 24;

/** Asks for a name, and signs the player in with it before anything that needs one. */
export class NameField {
  #input = el("input", { type: "text", autocomplete: "nickname", enterkeyhint: "go" });
  #problem = el("p", { id: "name-problem", class: "problem", role: "alert" });
  #busy = false;
  #session;

  /** @param {import("../net/session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.#input.value = session.name;
    this.#input.placeholder = t("name.placeholder");
    this.#input.setAttribute("aria-describedby", this.#problem.id);
    this.#input.addEventListener("input", () => this.#complain(""));
    const label = el("label", {}, el("span", {}, t("name")), this.#input);
    this.element = el("div", { class: "name-field" }, label, this.#problem);
    // An account plays under its username.
    this.element.hidden = session.player?.account === true;
  }

  /** A second press while the first is under way does nothing. @param {() => unknown} next */
  async signedIn(next) {
    const { player } = this.#session;
    const name = player?.account ? player.name : this.#input.value.trim();
    if (!name) return this.#complain(t("name.missing"));
    if ([...name].length > LONGEST_NAME) {
      return this.#complain(t("refusal.bad_name", { limit: LONGEST_NAME }));
    }
    if (this.#busy) return;
    this.#busy = true;
    try {
      await this.#session.takeName(name);
      await next();
    } catch (error) {
      showRefusal(error);
    } finally {
      this.#busy = false;
    }
  }

  /** @param {string} problem */
  #complain(problem) {
    this.#problem.textContent = problem;
    this.#input.setAttribute("aria-invalid", String(problem !== ""));
    if (problem) this.#input.focus();
  }
}
