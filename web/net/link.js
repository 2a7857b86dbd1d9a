import { siteRoot } from "../site/router.js";
import { Refusal } from "./refusal.js";

const RESEND_MS = 2000;
const QUIET_MS = 10_000;
const ANSWER_MS = 4000;
const CONNECT_MS = 8000;
const LONGEST_BACK_OFF_MS = 10_000;
const UNAVAILABLE_LIMIT = 4;
// A reconnect quicker than this is not worth a banner.
const BLIP_MS = 800;
const GATEWAY_STOPPING = 1012;
const SIGNED_OUT = 4001;

/** @typedef {Record<string, any>} Message */
/**
 * @typedef {object} Pending
 * @property {Message} request
 * @property {number} sentAt
 * @property {(answer: Message) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 */

// These set up one socket, and are made afresh for the next.
const GREETINGS = new Set(["hello", "sign_in", "register"]);
const FOR_ONE_SOCKET = new Set([...GREETINGS, "lobby", "watch", "unwatch", "ping"]);

export function newId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("");
}

/**
 * A socket that comes back by itself, and repeats each request until it is answered.
 * Events: `online` once greeted, `state` when `trouble` changes, `message` with a `detail`, and
 * `dismissed` with the reason as `detail` when the site closes it for good.
 */
export class Link extends EventTarget {
  /** @type {"offline" | "unavailable" | null} */
  trouble = null;
  online = false;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Pending>} */
  #pending = new Map();
  #wanted = false;
  #failures = 0;
  #unavailable = 0;
  #heardAt = 0;
  #clockOffset = 0;
  #retryTimer = 0;
  #silenceTimer = 0;
  #troubleTimer = 0;
  #greet;

  /** @param {() => Promise<void>} greet Says hello on each new socket. */
  constructor(greet) {
    super();
    this.#greet = greet;
    setInterval(() => this.#tick(), 250);
    for (const name of ["online", "offline", "pageshow"])
      addEventListener(name, () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  /** The server's clock, in milliseconds. */
  now() {
    return Date.now() + this.#clockOffset;
  }

  start() {
    this.#wanted = true;
    if (!this.#socket) this.#connect();
  }

  stop() {
    this.#wanted = false;
    this.#discardSocket();
    this.#setTrouble(null);
  }

  /** @param {string} type @param {Message} fields @returns {Promise<Message>} */
  request(type, fields = {}) {
    return new Promise((resolve, reject) => {
      const pending = { request: { id: newId(), ...fields, type }, sentAt: 0, resolve, reject };
      this.#pending.set(pending.request.id, pending);
      if (this.online || GREETINGS.has(type)) this.#send(pending);
    });
  }

  /** Stop repeating requests that no longer matter. @param {(request: Message) => boolean} test */
  forget(test) {
    for (const [id, { request }] of this.#pending) if (test(request)) this.#pending.delete(id);
  }

  #connect() {
    this.#discardSocket();
    const address = new URL("ws", siteRoot);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.#socket = socket;
    this.#expectAnswer(CONNECT_MS);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code, reason }) => {
      if (code !== SIGNED_OUT) return this.#lost(code === GATEWAY_STOPPING);
      this.stop();
      this.dispatchEvent(new CustomEvent("dismissed", { detail: reason }));
    };
    socket.onopen = async () => {
      try {
        await this.#greet();
      } catch {
        if (this.#socket === socket) this.#lost(false);
        return;
      }
      this.online = true;
      if (this.trouble !== "unavailable") this.#setTrouble(null);
      this.#ping();
      this.dispatchEvent(new Event("online"));
      this.#tick();
    };
  }

  #discardSocket() {
    const socket = this.#socket;
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    }
    this.#socket = null;
    this.online = false;
    this.#unavailable = 0;
    clearTimeout(this.#retryTimer);
    this.#stopExpecting();
    this.forget((request) => FOR_ONE_SOCKET.has(request.type));
    for (const pending of this.#pending.values()) pending.sentAt = 0;
  }

  /** @param {boolean} atOnce */
  #lost(atOnce) {
    const wait = Math.min(LONGEST_BACK_OFF_MS, 400 * 2 ** this.#failures++);
    const immediate = atOnce && this.online;
    const trouble = this.#unavailable ? "unavailable" : "offline";
    this.#discardSocket();
    this.#troubleTimer ||= setTimeout(() => this.#setTrouble(trouble), BLIP_MS);
    if (immediate) return this.#connect();
    // Jitter keeps a gateway's clients from all coming back in the same instant.
    this.#retryTimer = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
  }

  #wake() {
    if (!this.#wanted) return;
    this.#failures = 0;
    if (this.online) this.#ping(RESEND_MS);
    else if (!this.#socket) this.#connect();
  }

  #tick() {
    if (!this.#socket || this.#socket.readyState !== WebSocket.OPEN) return;
    const now = Date.now();
    for (const pending of this.#pending.values()) {
      // A second hello by name would make a second guest, so only a refused one is repeated.
      const due = GREETINGS.has(pending.request.type) ? this.#unavailable > 0 : this.online;
      if (!due || now - pending.sentAt < RESEND_MS) continue;
      // A request that goes unanswered may mean a dead link, which only a ping can tell.
      if (pending.sentAt && this.online) this.#ping();
      if (pending.request.type !== "ping") this.#send(pending);
    }
    const quiet = this.#unavailable ? RESEND_MS : QUIET_MS;
    if (this.online && now - this.#heardAt > quiet) this.#ping();
  }

  async #ping(patience = ANSWER_MS) {
    if (this.#silenceTimer) return;
    this.#expectAnswer(patience);
    this.forget((request) => request.type === "ping");
    const sentAt = Date.now();
    const answer = await this.request("ping").catch(() => null);
    const took = Date.now() - sentAt;
    if (answer && took < RESEND_MS) this.#clockOffset = answer.now - sentAt - took / 2;
  }

  /** @param {number} patience */
  #expectAnswer(patience) {
    this.#silenceTimer = setTimeout(() => this.#lost(true), patience);
  }

  #stopExpecting() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
  }

  /** @param {Pending} pending */
  #send(pending) {
    pending.sentAt = Date.now();
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(pending.request));
  }

  /** @param {Message} message */
  #receive(message) {
    this.#heardAt = Date.now();
    this.#stopExpecting();
    const pending = this.#pending.get(message.id);
    // The site is fine, and keeps the move until the game's own server is back.
    if (message.reason === "rules_paused") return;
    if (message.code === "unavailable" || message.ready === false) {
      if (++this.#unavailable > 1 || message.ready === false) this.#setTrouble("unavailable");
      // Another gateway may still reach the store.
      if (this.#unavailable >= UNAVAILABLE_LIMIT) this.#lost(false);
      return;
    }
    // A gateway answers pings and greetings by itself, so they say nothing of the workers behind it.
    const local = ["ping", ...GREETINGS].includes(pending?.request.type);
    if (this.online && (!local || (this.#unavailable > 0 && this.#pending.size === 1))) {
      this.#failures = this.#unavailable = 0;
      this.#setTrouble(null);
    }
    this.#pending.delete(message.id);
    if (message.type === "error")
      pending?.reject(new Refusal(/** @type {ErrorMessage} */ (message)));
    else pending?.resolve(message);
    this.dispatchEvent(new CustomEvent("message", { detail: message }));
  }

  /** @param {Link["trouble"]} trouble */
  #setTrouble(trouble) {
    clearTimeout(this.#troubleTimer);
    this.#troubleTimer = 0;
    if (this.trouble === trouble) return;
    this.trouble = trouble;
    this.dispatchEvent(new Event("state"));
  }

  /** @param {string} type @param {(message: Message) => void} listener @param {AbortSignal} [signal] */
  onMessage(type, listener, signal) {
    /** @param {Event} event */
    const filter = (event) => {
      const message = /** @type {CustomEvent} */ (event).detail;
      if (message.type === type) listener(message);
    };
    this.addEventListener("message", filter, { signal });
  }
}
