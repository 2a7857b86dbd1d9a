import { loadPushKey } from "../net/api.js";
import { newId } from "../net/connection.js";
import { registerServiceWorker } from "../site/service-worker.js";
import { ALERT_KINDS, notifiesOf } from "../site/settings.js";
import { readStored, writeStored } from "../site/storage.js";
import { closeNotifications } from "./showing.js";

const stored = () => readStored("device", /** @type {{id: string, player: string}?} */ (null));
const ignore = () => null;

/** Keeps the site told of what this browser wants to be notified of, and where to push it. */
export class Device {
  #session;
  #told = "";
  /** Rises with each change, so that a slow step of an earlier one is dropped. */
  #revision = 0;
  /** @type {Promise<unknown>} */
  #unsubscribing = Promise.resolve();

  /** @param {import("../net/session.js").Session} session */
  constructor(session) {
    this.#session = session;
    session.addEventListener("signing-out", () => this.#withdraw());
    // A new password drops every device, so each new token is a reason to tell the site again.
    session.addEventListener("change", () => this.#update(true));
    addEventListener("settingschange", () => this.#update(false));
    this.#update(true);
  }

  get id() {
    return stored()?.id;
  }

  /** @param {boolean} always Whether to tell the site even if the kinds are the same. */
  #update(always) {
    const player = this.#session.hasToken ? this.#session.player?.id : undefined;
    const kinds = ALERT_KINDS.filter(notifiesOf);
    if (!always && this.#told === String(kinds)) return;
    this.#told = String(kinds);
    if (!kinds.length || stored()?.player !== player) this.#withdraw();
    if (!kinds.length || !player) return;
    const id = this.id ?? newId();
    writeStored("device", { id, player });
    this.#register(id, kinds).catch(ignore);
  }

  /** @param {string} device @param {string[]} kinds */
  async #register(device, kinds) {
    const revision = ++this.#revision;
    /** @param {PushSubscription | null} push @returns {unknown} */
    const tell = (push) => {
      if (revision !== this.#revision) return;
      const subscription = push && { endpoint: push.endpoint, ...push.toJSON().keys };
      const fields = { subscription: subscription && { ...subscription, site: location.host } };
      const asking = this.#session.connection.request("notify_on", { device, kinds, ...fields });
      // If the site does not send to that service, an open page can still notify.
      return asking.catch(
        (refusal) => refusal.answer?.code === "bad_request" && push && tell(null),
      );
    };
    await Promise.all([registerServiceWorker(), this.#unsubscribing]);
    const { pushManager } = await navigator.serviceWorker.ready;
    // The next person at this browser may be another of the embedding site's users.
    if (!pushManager || this.#session.embedded) return void tell(null);
    const existing = await pushManager.getSubscription().catch(ignore);
    tell(existing);
    const key = await loadPushKey();
    if (revision !== this.#revision || (existing && keyOf(existing) === key)) return;
    await existing?.unsubscribe();
    tell(await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  }

  /** The subscription is ended too, so that pushes stop even if the site never hears of this. */
  #withdraw() {
    const device = stored();
    this.#revision++;
    if (!device) return;
    writeStored("device", null);
    if (device.player === this.#session.player?.id)
      this.#session.connection.request("notify_off", { device: device.id }).catch(ignore);
    closeNotifications({ all: true });
    this.#unsubscribing = unsubscribe().catch(ignore);
  }
}

async function unsubscribe() {
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
}

/** Returns the site's key for which a subscription was made, in base64url. */
function keyOf(/** @type {PushSubscription} */ { options }) {
  const bytes = new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0));
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
