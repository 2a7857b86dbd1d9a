/** @typedef {import("./hand-order.js").Run} Run */
/** @typedef {{x: number, y: number, angle: number}} Spot */

const FINGER = 40;
const LIFT = 16;
const LABEL = 24;

/**
 * Whether one row would leave less than a finger's width of each card. The margin for going back
 * to one row keeps a hand that draws and discards from changing shape every turn.
 * @param {number} count @param {number} width @param {number} card @param {boolean} already
 */
export function needsTwoRows(count, width, card, already) {
  return (width - card) / Math.max(1, count - 1) < FINGER + (already ? 5 : 0);
}

/** Break between runs if that is nearly even, else in the middle. @param {Run[]} runs */
function inTwoRows(runs) {
  const keys = runs.flatMap((run) => run.keys);
  const half = Math.floor(keys.length / 2);
  const edges = runs.map((run) => keys.indexOf(run.keys[0]));
  const nearest = edges.toSorted((a, b) => Math.abs(a - half) - Math.abs(b - half))[0];
  const cut = Math.abs(nearest - half) <= 2 && nearest > 0 ? nearest : half;
  return [keys.slice(0, cut), keys.slice(cut)].map((row) =>
    runs
      .map(({ label, keys }) => ({
        label: row.includes(keys[0]) ? label : undefined,
        keys: keys.filter((key) => row.includes(key)),
      }))
      .filter((run) => run.keys.length),
  );
}

/**
 * Where each card and label of a hand goes, in pixels.
 * @param {Run[]} runs @param {number} width Of the hand. @param {number} card A card's width.
 * @param {boolean} twoRows
 */
export function layOutHand(runs, width, card, twoRows) {
  const labelled = runs.some((run) => run.label);
  const top = labelled ? LABEL : LIFT;
  const pitch = card * 0.68 + (labelled ? LABEL : 0);
  const gap = card * 0.22;
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  /** @type {{label: Words, x: number, y: number, width: number, level: number}[]} */
  const labels = [];

  (twoRows ? inTwoRows(runs) : [runs]).forEach((row, level) => {
    const count = row.reduce((sum, run) => sum + run.keys.length, 0);
    const gaps = gap * (row.length - 1);
    const widest = card * (count <= 5 && !twoRows ? 0.92 : 0.74);
    const step = Math.min(widest, (width - card - gaps) / Math.max(1, count - 1));
    const curve = twoRows || labelled ? 0 : Math.min(5, count);
    const y = top + level * pitch;
    let x = (width - card - gaps - step * (count - 1)) / 2;
    let place = 0;
    for (const run of row) {
      const span = step * (run.keys.length - 1) + (run === row.at(-1) ? card : step + gap - 4);
      if (run.label) labels.push({ label: run.label, x, y: y - LABEL, width: span, level });
      for (const key of run.keys) {
        const side = count > 1 ? (2 * place++) / (count - 1) - 1 : 0;
        spots.set(key, { x, y: y + curve * side * side, angle: curve * side });
        x += step;
      }
      x += gap;
    }
  });
  return { spots, labels, height: top + (twoRows ? pitch + 2 : 10) + card * 1.4 };
}
