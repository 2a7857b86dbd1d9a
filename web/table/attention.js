import { setTitle } from "../site/frame.js";
import { announce, toast } from "../site/notices.js";
import { canNotify, settings } from "../site/settings.js";
import { t } from "../site/text.js";
import { describeTurn } from "./readout.js";
import { playSound } from "./sounds.js";

/** Calls the player back to the table: the tab's title, a sound, a notification, a lit screen. */
export class Attention {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  #wakeLock = null;
  /** @type {Notification | null} */
  #notification = null;
  /** @type {number | undefined} */
  #prompt;
  #playing = false;
  #timeouts = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    // The browser gives up the lock whenever the page is hidden.
    const onVisibility = () => {
      this.#keepAwake(this.#playing && !document.hidden);
      if (!document.hidden) this.#notification?.close();
    };
    document.addEventListener("visibilitychange", onVisibility, { signal });
    signal.addEventListener("abort", () => this.#keepAwake(false));
  }

  /** @param {import("./scene.js").Scene} scene @param {import("../net/feed.js").News} news */
  take(scene, { events, first }) {
    const { prompt, status } = scene.view;
    const name = scene.plain(scene.game.name);
    setTitle(prompt ? `● ${t("your_turn")} · ${name}` : name);
    const myTurn = prompt !== null && prompt.id !== this.#prompt;
    const ended = this.#playing && status !== "playing";
    this.#prompt = prompt?.id;
    this.#playing = status === "playing";
    this.#keepAwake(this.#playing && !document.hidden);

    if (myTurn || ended) {
      announce(scene.spoken(describeTurn(scene)));
      playSound(ended ? "end" : "turn");
      this.#notify(name, scene.plain(describeTurn(scene)));
    }
    const timeouts = scene.room.seats[scene.view.seat ?? -1]?.timeouts ?? 0;
    if (timeouts > this.#timeouts && this.#playing) toast(t("clock.ran_out", { count: timeouts }));
    this.#timeouts = timeouts;
    if (first) return;
    if (events.some((event) => event.effect === "mark")) playSound("sweep");
    else if (events.some(({ effect }) => effect === "move" || effect === "place"))
      playSound("card");
  }

  /** @param {string} title @param {string} body */
  #notify(title, body) {
    if (!document.hidden || !settings.notify || !canNotify()) return;
    try {
      this.#notification = new Notification(title, { body, tag: "turn", icon: "art/icon-192.png" });
      this.#notification.onclick = () => window.focus();
    } catch {
      // Some phones notify only through a service worker. The title and the sound remain.
    }
  }

  /** @param {boolean} wanted */
  #keepAwake(wanted) {
    if (wanted) {
      this.#wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null) ?? null;
    } else {
      this.#wakeLock?.then((lock) => lock?.release());
      this.#wakeLock = null;
    }
  }
}
