import { ownerOf } from "./scene.js";

/** The moves worth following: gathering cards for a shuffle is not one. @param {TableEvent[]} events */
export function movesIn(events) {
  return events.flatMap((event, place) => {
    if (event.effect !== "move") return [];
    const shuffled = events
      .slice(place)
      .some((it) => it.effect === "shuffle" && it.zone === event.to);
    return shuffled ? [] : [event];
  });
}

/** The zones as they would be after a move. @param {View["zones"]} zones @param {CardMove} move */
function afterMove(zones, { from, to, count, cards = [] }) {
  const source = structuredClone(zones[from]);
  source.count -= count;
  for (const card of cards) {
    const place = source.cards?.lastIndexOf(card) ?? -1;
    if (place < 0) continue;
    source.cards?.splice(place, 1);
    source.seats?.splice(place, 1);
  }
  const target = from === to ? source : structuredClone(zones[to]);
  target.count += count;
  target.cards?.push(...cards);
  target.seats?.push(...cards.map(() => ownerOf(from)));
  return { ...zones, [from]: source, [to]: target };
}

/**
 * The moves that clear a face-up heap from the middle of the table, such as a trick or a capture,
 * each with the heap as it was. No view holds that picture, though players need time to see it.
 * @param {View["zones"]} zones Before the moves. @param {CardMove[]} moves
 */
export function findSweeps(zones, moves) {
  /** @type {Map<CardMove, ZoneState>} */
  const sweeps = new Map();
  const swept = new Set();
  for (const move of moves) {
    const heap = zones[move.from];
    if (!heap || !zones[move.to]) break;
    const whole = move.count > 1 && move.count === heap.count;
    if (whole && heap.cards?.length && ownerOf(move.from) === null && !swept.has(move.from)) {
      sweeps.set(move, { ...heap, cards: move.cards ?? heap.cards });
      swept.add(move.from);
    }
    zones = afterMove(zones, move);
  }
  return sweeps;
}

/** What a move will most likely do, to draw before the site answers. */
export function guessOutcome(
  /** @type {View} */ view,
  /** @type {Action} */ action,
  /** @type {unknown} */ value,
) {
  const guess = { ...view, prompt: null };
  if (action.kind === "cards" && action.to) {
    const cards = /** @type {string[]} */ (value);
    /** @type {CardMove} */
    const move = { effect: "move", from: action.from, to: action.to, count: cards.length, cards };
    return { view: { ...guess, zones: afterMove(view.zones, move) }, move };
  }
  if (action.kind === "cell") {
    const { row, col, letter } = /** @type {Placement} */ (value);
    /** @param {string[] | undefined} rows @param {string} sign */
    const written = (rows, sign) => rows?.with(row, [...rows[row]].with(col, sign).join(""));
    const owners = written(view.owners, String(view.seat));
    return { view: { ...guess, grid: written(view.grid, letter), owners } };
  }
  return { view: guess };
}

/** @param {CardMove} one @param {CardMove} other */
export const isSameMove = (one, other) =>
  one.from === other.from && one.to === other.to && one.count === other.count;
