let usingKeyboard = false;

/** From the start, since the key that opens a table is pressed before the table's code has loaded. */
export function followInput() {
  addEventListener("keydown", () => (usingKeyboard = true), { capture: true });
  addEventListener("pointerdown", () => (usingKeyboard = false), { capture: true });
}

/** Whether a keyboard player has nowhere useful to be, so that focus may be moved for them. */
export function focusIsAdrift() {
  return usingKeyboard && document.activeElement === document.body;
}
