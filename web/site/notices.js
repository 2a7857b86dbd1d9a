import { byId, el, setChildren } from "./dom.js";
import { t } from "./text.js";

const TOAST_MS = 4000;
const TOAST_MS_PER_LETTER = 60;
const MAX_ANNOUNCEMENTS = 20;
let toastTimer = 0;

/**
 * Shows a message for long enough to be read. An empty message hides the current toast.
 * @param {string} message
 */
export function toast(message) {
  // Reopen the popover, because it appears above an open dialog only if it was shown last.
  byId("toast").togglePopover(false);
  byId("toast").togglePopover(true);
  setChildren(byId("toast"), message && el("p", {}, message));
  clearTimeout(toastTimer);
  const ms = Math.max(TOAST_MS, message.length * TOAST_MS_PER_LETTER);
  toastTimer = setTimeout(() => setChildren(byId("toast")), ms);
}

/**
 * Adds a message to the live region that screen readers read out.
 * @param {string} message
 */
export function announce(message) {
  const liveRegion = byId("announcements");
  liveRegion.append(el("p", {}, message));
  if (liveRegion.childElementCount > MAX_ANNOUNCEMENTS) liveRegion.firstElementChild?.remove();
}

/** @param {"offline" | "unavailable" | null} outage */
export function showConnectionStatus(outage) {
  setChildren(byId("connection-status"), outage && el("p", {}, t(`link.${outage}`)));
}
