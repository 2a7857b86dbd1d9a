// Private browsing may refuse storage. The page then remembers things until it is closed.
/** @type {Map<string, string>} */
const unsaved = new Map();

/** @template T @param {string} name @param {T} fallback @returns {T} */
export function recall(name, fallback) {
  try {
    const stored = unsaved.get(name) ?? localStorage.getItem(`parlour.${name}`);
    return JSON.parse(stored ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`parlour.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
}
