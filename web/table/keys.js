// These use letters and arrows themselves.
const OWN_KEYS = "[type=text], select";

/** @param {Record<string, () => void>} commands By key. @param {AbortSignal} signal */
export function bindKeys(commands, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    if (document.querySelector("dialog[open]")) return;
    if (event.target instanceof Element && event.target.matches(OWN_KEYS)) return;
    // With Alt some layouts type another character, so go by the key's place.
    const key = event.altKey ? event.code.replace("Key", "") : event.key;
    const command = commands[key.toLowerCase()];
    if (!command) return;
    event.preventDefault();
    command();
  }
  addEventListener("keydown", onKey, { signal });
}
