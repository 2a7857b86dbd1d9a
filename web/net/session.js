import { toast } from "../site/notices.js";
import { recall, remember } from "../site/storage.js";
import { t } from "../site/text.js";
import { readWith } from "./api.js";
import { Link, newId } from "./link.js";
import { Refusal } from "./refusal.js";

const PROTOCOL = 1;

/** @typedef {{greet: () => Promise<void>, resolve: () => void, reject: (why: unknown) => void}} Entry */

const storedPlayer = () => recall("player", /** @type {Player | null} */ (null));

/**
 * Who the player is. The socket opens only once they have a name.
 * Events: `change`; `switch` when pages must be drawn for someone else; `expired` when an
 * embedding site must vouch for its user again.
 */
export class Session extends EventTarget {
  link = new Link(() => this.#greet());
  player = storedPlayer();
  /** @type {Refusal | null} Why the site will not have this player. */
  refusal = null;
  /** @type {Entry | null} */
  #entry = null;
  /** An embedding site's user is never stored, since the next visit may be someone else's. */
  #lentToken = "";
  #open;

  /** @param {About} about */
  constructor({ admit }) {
    super();
    this.#open = admit === "everyone";
    if (!this.#open) readWith(() => this.#token);
    this.link.addEventListener("dismissed", (event) => {
      const reason = /** @type {CustomEvent} */ (event).detail || "bad_token";
      this.shutOut(new Refusal({ code: "unauthorized", reason, message: reason }));
    });
    addEventListener("storage", ({ key }) => key === "parlour.token" && this.#followOtherTab());
  }

  get #token() {
    return this.#lentToken || recall("token", "");
  }

  get name() {
    return this.player?.name ?? recall("name", "");
  }

  get known() {
    return this.#token !== "";
  }

  get embedded() {
    return this.#lentToken !== "";
  }

  get admitted() {
    return !this.refusal && (this.#open || this.known);
  }

  resume() {
    if (this.known) this.link.start();
  }

  /** Become a guest of this name, or take it as a new one. @param {string} name */
  async takeName(name) {
    if (this.known && name === this.name) return this.link.start();
    await this.#enter(() => this.#hello(name));
  }

  /** @param {string} username @param {string} password */
  async signIn(username, password) {
    await this.#enter(() => this.#signIn(username, password));
    this.#tell("switch");
  }

  /** A guest keeps their history. @param {string} username @param {string} password */
  async register(username, password, invitation = "") {
    const proofs = { token: this.#token || undefined, invitation: invitation || undefined };
    // One id for every socket that this may take, so that a repeat makes no second account.
    const request = { id: newId(), username, password, ...proofs };
    await this.#enter(async () => {
      await this.link.request("register", request);
      await this.#signIn(username, password);
    });
    this.#tell("switch");
  }

  /** @param {string} jwt */
  async signInEmbedded(jwt) {
    await this.#enter(async () => {
      this.#welcome(await this.link.request("hello", { protocol: PROTOCOL, jwt }), true);
    });
    this.#tell("switch");
  }

  /** Sign out of this browser. */
  forget() {
    this.link.stop();
    this.link.forget(() => true);
    this.player = this.refusal = null;
    if (this.embedded) this.#lentToken = "";
    else for (const name of ["player", "name", "token"]) remember(name, null);
    this.#tell("change", "switch");
  }

  /** The site has turned this player's token down. @param {Refusal} refusal */
  shutOut(refusal) {
    if (refusal.answer.reason !== "bad_token") {
      // The token is kept: a guest who registers at a closed door brings their history.
      this.link.stop();
      this.refusal = refusal;
      return this.#tell("switch");
    }
    const { embedded } = this;
    this.forget();
    if (embedded) this.#tell("expired");
    else toast(t("account.signed_out"));
  }

  #followOtherTab() {
    if (this.embedded || storedPlayer()?.id === this.player?.id) return;
    this.link.stop();
    this.link.forget(() => true);
    this.player = storedPlayer();
    this.refusal = null;
    this.resume();
    this.#tell("change", "switch");
  }

  /** On a fresh socket, whose greeting is repeated until it gets through. */
  #enter(/** @type {Entry["greet"]} */ greet) {
    this.link.stop();
    return new Promise((resolve, reject) => {
      this.#entry = { greet, resolve: () => resolve(null), reject };
      this.link.start();
    });
  }

  /** @returns {Promise<void>} */
  async #greet() {
    const entry = this.#entry;
    try {
      await (entry ? entry.greet() : this.#hello());
      this.#entry = null;
      entry?.resolve();
    } catch (error) {
      this.#entry = null;
      entry?.reject(error);
      if (!this.known || this.refusal) this.link.stop();
      // A wrong password leaves a guest as they were.
      else if (entry) return this.#greet();
      else if (error instanceof Refusal && error.answer.code === "unauthorized")
        this.shutOut(error);
      throw error;
    }
  }

  /** @param {string} username @param {string} password */
  async #signIn(username, password) {
    this.#welcome(await this.link.request("sign_in", { username, password }), false);
  }

  /** @param {string} [name] @returns {Promise<void>} */
  async #hello(name) {
    const token = this.#token || undefined;
    try {
      const proof = { token, name: name ?? (token ? undefined : this.name) };
      const answer = await this.link.request("hello", { protocol: PROTOCOL, ...proof });
      this.#welcome(answer, this.embedded);
    } catch (error) {
      const stale = token && error instanceof Refusal && error.answer.reason === "bad_token";
      if (!stale || this.player?.account || !this.#open) throw error;
      remember("token", "");
      toast(t("signed_in_afresh"));
      await this.#hello(name);
    }
  }

  /** @param {Record<string, any>} answer @param {boolean} lent */
  #welcome({ player, token }, lent) {
    // What the last player asked for must not be done in this one's name.
    if (this.player && this.player.id !== player.id) this.link.forget(() => true);
    this.player = player;
    this.refusal = null;
    this.#lentToken = lent ? token : "";
    if (!lent) {
      remember("player", player);
      remember("name", player.name);
      remember("token", token);
    }
    this.#tell("change");
  }

  /** @param {string[]} events */
  #tell(...events) {
    for (const name of events) this.dispatchEvent(new Event(name));
  }
}
