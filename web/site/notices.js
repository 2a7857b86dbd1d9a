import { byId, el, fill } from "./dom.js";
import { t } from "./text.js";

const TOAST_MS = 4000;
const SPOKEN_LINES = 20;
let toastTimer = 0;

/** @param {string} message An empty one takes the toast away. */
export function toast(message) {
  // Only a popover can lie over an open dialog, and only if it was shown last.
  byId("toast").togglePopover(false);
  byId("toast").togglePopover(true);
  fill(byId("toast"), message && el("p", {}, message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MS);
}

/** Tell a screen reader. @param {string} message */
export function announce(message) {
  const spoken = byId("spoken");
  spoken.append(el("p", {}, message));
  if (spoken.childElementCount > SPOKEN_LINES) spoken.firstElementChild?.remove();
}

/** @param {"offline" | "unavailable" | null} trouble */
export function showLinkState(trouble) {
  fill(byId("link-state"), trouble && el("p", {}, t(`link.${trouble}`)));
}
