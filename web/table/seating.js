// With more seats than this, the other players share one band across the top.
export const MOST_AROUND = 4;

/**
 * The seats clockwise from the bottom of the screen, where the viewer sits.
 * @param {import("./scene.js").Scene} scene
 */
export function clockwise(scene) {
  const first = scene.view.seat ?? 0;
  const order = scene.seats.map((step) => (first + step) % scene.seats.length);
  const partners = scene.teamOf(first).filter((seat) => seat !== first);
  if (partners.length !== 1 || order.length % 2) return order;
  const others = order.filter((seat) => seat !== partners[0]);
  return others.toSpliced(order.length / 2, 0, partners[0]);
}

/** @param {number} place From `clockwise`. @param {number} seats */
export function sideOf(place, seats) {
  if (place === 0) return "bottom";
  if (seats === 2 || seats > MOST_AROUND) return "top";
  if (place === 1) return "left";
  return place === seats - 1 ? "right" : "top";
}

/** The direction from the middle of the table to a seat. */
export function towards(
  /** @type {import("./scene.js").Scene} */ scene,
  /** @type {number} */ seat,
) {
  const angle = (2 * Math.PI * clockwise(scene).indexOf(seat)) / scene.seats.length;
  return { x: -Math.sin(angle), y: Math.cos(angle) };
}
