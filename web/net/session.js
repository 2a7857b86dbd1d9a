import { toast } from "../site/notices.js";
import { recall, remember } from "../site/storage.js";
import { t } from "../site/text.js";
import { Link } from "./link.js";
import { Refusal } from "./refusal.js";

/** Who the player is. The socket opens only once they have a name. */
export class Session {
  link = new Link(() => this.#greet());
  /** @type {{name: string, resolve: () => void, reject: (error: unknown) => void} | null} */
  #signingIn = null;

  get name() {
    return recall("name", "");
  }

  get known() {
    return recall("token", "") !== "";
  }

  resume() {
    if (this.known) this.link.start();
  }

  /** Become a guest of this name, or take it as a new one. @param {string} name */
  async signIn(name) {
    if (this.known && name === this.name) return this.link.start();
    // On a fresh socket, whose greeting is repeated until it gets through.
    this.link.stop();
    await new Promise((resolve, reject) => {
      this.#signingIn = { name, resolve: () => resolve(null), reject };
      this.link.start();
    });
  }

  async #greet() {
    const signingIn = this.#signingIn;
    try {
      await this.#hello(signingIn?.name);
      signingIn?.resolve();
    } catch (error) {
      signingIn?.reject(error);
      if (!this.known) this.link.stop();
      throw error;
    } finally {
      this.#signingIn = null;
    }
  }

  /** @param {string} [name] @returns {Promise<void>} */
  async #hello(name) {
    const token = recall("token", "") || undefined;
    try {
      const proof = { token, name: name ?? (token ? undefined : this.name) };
      const answer = await this.link.request("hello", { protocol: 1, ...proof });
      remember("token", answer.token);
      remember("name", answer.player.name);
    } catch (error) {
      if (!(token && error instanceof Refusal && error.answer.reason === "bad_token")) throw error;
      remember("token", "");
      toast(t("signed_in_afresh"));
      await this.#hello(name);
    }
  }
}
