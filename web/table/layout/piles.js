import { ASPECT, clamp, extent, INDEX_HEIGHT, stackLines, sum } from "./geometry.js";

const CAPTION_HEIGHT = 17;
const WIDEST_CAPTION = 96;
const SHORT_ROW = 10;
const MINOR_SCALE = 0.6;
const SMALLEST_MINOR = 30;
// The least that shows of an overlapped card, as a share of its width.
const CLOSEST_STEP = 0.36;

/** @typedef {Size & {cards: CardPlace[], lines?: number}} Shape */
/** @typedef {(pile: ScenePile, card: number, room: number, packing: Packing) => Shape} Shaper */

/** @param {number} x @param {number} y */
const at = (x, y, angle = 0) => ({ x, y, angle });

/** @param {number} card */
const gapFor = (card) => Math.round(clamp(card * 0.07, 2, 6));

/** @type {Shaper} */
function stack({ faces }, card) {
  const height = card * ASPECT;
  // A card that is face up under face-down ones, such as the trump, sticks out sideways.
  const crosswise = faces[0] && faces.at(-1) === false;
  const depth = card * 0.025;
  const left = crosswise ? card * 0.72 : 0;
  const cards = faces.map((_, index) => {
    if (crosswise && index === 0) return at((height - card) / 2, depth, -90);
    const offset = depth * Math.min(2, faces.length - 1 - index);
    return at(left + offset, offset);
  });
  return { width: left + card + 2 * depth, height: height + 2 * depth, cards };
}

/**
 * Splits cards into lines of at most `most`: between suits if that takes no more than `spare` extra
 * lines, and otherwise evenly.
 * @param {number} count @param {number} most @param {number[]} suits @param {number} spare
 */
function lineLengths(count, most, suits, spare) {
  const lines = Math.ceil(count / most);
  /** @type {number[]} */
  const bySuit = [];
  for (const length of suits) {
    if ((bySuit.at(-1) ?? most) + length > most) bySuit.push(length);
    else bySuit[bySuit.length - 1] += length;
  }
  const fits = Math.max(...bySuit) <= most && bySuit.length <= lines + spare;
  if (fits && sum(bySuit) === count) return bySuit;
  return Array.from({ length: lines }, (_, line) => Math.ceil((count - line) / lines));
}

/** A fan or a row. It closes up to fit, and then wraps. @type {Shaper} */
function spread({ shape, faces, reserve = 1, suits = [], many, apart }, card, room, packing) {
  const count = Math.max(faces.length, reserve);
  const clear = card + gapFor(card);
  const short = shape === "row" && count <= SHORT_ROW;
  // Unless room is short, a finger's worth of each card shows.
  const overlapped = Math.max(card * CLOSEST_STEP, packing || many ? 0 : Math.min(20, card * 0.6));
  const closest = apart || (short && !packing) ? clear : short ? card * 0.6 : overlapped;
  const widest = many && packing ? 0 : shape === "row" ? clear : card * (many ? 0.46 : 0.6);
  // Five cards in a row are read as one thing, so they shrink rather than wrap.
  const fitting = Math.max(1, Math.floor((room - card) / closest + 1.001));
  const lengths = lineLengths(count, short && count <= 5 ? count : fitting, suits, packing ? 0 : 1);
  const longest = Math.max(...lengths);
  const step = clamp((room - card) / Math.max(1, longest - 1), closest, widest);
  const height = card * ASPECT;
  const drop =
    step >= card || (short && packing < 2) ? height + gapFor(card) : height * (INDEX_HEIGHT + 0.08);
  const indent = lengths.length > 1 ? 0 : ((count - faces.length) * step) / 2;
  /** @type {CardPlace[]} */
  const cards = [];
  lengths.forEach((length, line) => {
    for (let nth = 0; nth < length && cards.length < faces.length; nth++) {
      cards.push(at(indent + nth * step, line * drop));
    }
  });
  const lines = lengths.length;
  return { width: card + step * (longest - 1), height: height + drop * (lines - 1), cards, lines };
}

/** @type {Shaper} */
function column({ faces }, card) {
  const height = card * ASPECT;
  const steps = faces.slice(0, -1).map((up) => height * (up ? INDEX_HEIGHT : 0.09));
  const cards = faces.map((_, index) => at(0, sum(steps.slice(0, index))));
  return { width: card, height: height + sum(steps), cards };
}

/** @type {Shaper} */
function grid({ faces, columns: wanted = 1 }, card, room, packing) {
  const gap = gapFor(card);
  const columns = packing > 2 ? clamp(Math.floor(room / (card + gap)), 1, wanted) : wanted;
  const [across, down] = [card + gap, card * ASPECT + gap];
  const rows = Math.max(1, Math.ceil(faces.length / columns));
  const cards = faces.map((_, index) =>
    at((index % columns) * across, Math.floor(index / columns) * down),
  );
  return { width: columns * across - gap, height: rows * down - gap, cards };
}

/**
 * Returns where each seat plays to a trick, in card widths and heights from the top left.
 * @param {number} seats @param {number} step The distance between neighbours.
 */
function trickPlaces(seats, step) {
  const below = 1.04;
  if (seats <= 2) return [at(0, below), at(0, 0)];
  if (seats === 3) return [at(0.55, below), at(0, 0), at(1.1, 0)];
  if (seats === 4) return [at(step, below), at(0, 0.52), at(step, 0), at(2 * step, 0.52)];
  const flank = Math.floor((seats - 1) / 4);
  const top = seats - 1 - 2 * flank;
  const middle = (Math.max(top - 1, 2 * flank) * step) / 2;
  return Array.from({ length: seats }, (_, place) => {
    if (place <= flank) return at(middle - place * step, below);
    if (place > flank + top) return at(middle + (seats - place) * step, below);
    return at(middle + (place - flank - 1 - (top - 1) / 2) * step, 0);
  });
}

/** Each card lies in front of the seat that played it. @type {Shaper} */
function trick({ places = [], seats = 1 }, card, room, packing) {
  const across = Math.max(1, ...trickPlaces(seats, 1).map(({ x }) => x));
  // Many cards stand in rows and carry their players' names, so they shrink rather than overlap.
  const closest = seats > 4 && packing < 2 ? 1.04 : 0.6;
  const step = clamp((room / card - 1) / across, closest, 1.06);
  const all = trickPlaces(seats, step).map(({ x, y }) => at(x * card, y * card * ASPECT));
  const width = card + Math.max(...all.map(({ x }) => x));
  return { width, height: all[0].y + card * ASPECT, cards: places.map((place) => all[place]) };
}

const SHAPERS = { stack, fan: spread, row: spread, column, grid, trick };

/** @param {ScenePile} pile @param {number} full @param {number} room @param {Packing} packing */
function shapeOf(pile, full, room, packing) {
  const card = pile.minor ? clamp(full * MINOR_SCALE, Math.min(full, SMALLEST_MINOR), full) : full;
  const sideways = pile.many && pile.shape === "column" && packing > 0;
  const shape = SHAPERS[sideways ? "fan" : pile.shape](pile, card, room, packing);
  const caption = packing < 2 ? (pile.caption ?? 0) : 0;
  const width = Math.max(shape.width, Math.min(caption, room, WIDEST_CAPTION));
  const margin = (width - shape.width) / 2;
  return {
    name: pile.name,
    pin: packing < 2 ? pile.pin : undefined,
    card,
    width,
    height: shape.height + (caption ? CAPTION_HEIGHT : 0),
    cards: margin ? shape.cards.map((place) => ({ ...place, x: place.x + margin })) : shape.cards,
    captioned: caption > 0,
    captionCut: width < Math.min(caption, WIDEST_CAPTION),
    lines: shape.lines ?? 1,
    indent: 0,
  };
}

/**
 * Places piles in centred lines that wrap at `width`.
 * @param {ScenePile[]} piles @param {number} card @param {number} width @param {Packing} packing
 */
export function flowPiles(piles, card, width, packing) {
  const gap = Math.round(clamp(card * (packing ? 0.16 : 0.24), 5, 18));
  /** @type {ScenePile[][]} */
  const units = [];
  for (const pile of piles) {
    if (pile.joins === "beside" && units.length && packing < 3) units[units.length - 1].push(pile);
    else units.push([pile]);
  }
  /** @type {ReturnType<typeof shapeOf>[][]} */
  const lines = [];
  let left = -1;
  for (const unit of units) {
    /** @param {number} room */
    const shaped = (room) => {
      const share = (room + gap) / unit.length - gap;
      const shapes = unit.map((pile) => shapeOf(pile, card, share, packing));
      const widths = shapes.map((shape) => shape.width);
      return { shapes, length: extent(widths, gap) };
    };
    // A row that shares a line with the one before is set apart from it instead.
    const indent = unit[0].joins === "below" ? 2 * gap : 0;
    left -= indent;
    let placed = left < card / 2 || (indent && packing < 2) ? null : shaped(left);
    // A long spread may wrap beside a stock, but a short one moves to the next line whole.
    const split = placed?.shapes.some((it) => it.lines > 1 && it.cards.length < 14);
    if (!placed || placed.length > left + 0.01 || split || squeezed(placed.shapes, left, width)) {
      placed = shaped(width);
      lines.push([]);
      left = width;
    } else if (indent) placed.shapes[0] = indented(placed.shapes[0], indent);
    lines[lines.length - 1].push(...placed.shapes);
    left -= placed.length + gap;
  }
  const flow = stackLines(lines, width, gap);
  const boxes = flow.boxes.map((box) =>
    box.indent ? { ...box, x: box.x + box.indent, width: box.width - box.indent } : box,
  );
  return { ...flow, boxes };
}

/** @param {ReturnType<typeof shapeOf>} shape @param {number} indent */
const indented = (shape, indent) => ({ ...shape, indent, width: shape.width + indent });

/** Whether a spread would wrap, or a caption be cut, in a narrow remainder of a line. */
function squeezed(
  /** @type {ReturnType<typeof shapeOf>[]} */ shapes,
  /** @type {number} */ left,
  /** @type {number} */ width,
) {
  return left < width * 0.6 && shapes.some(({ lines, captionCut }) => lines > 1 || captionCut);
}

/**
 * Places a seat's face-down piles side by side in the middle of `box`. A hand is fanned, and a stack
 * is smaller and lies on its side, so that the two are told apart.
 * @param {ScenePile[]} piles @param {number} card @param {Rect} box @returns {PileLayout[]}
 */
export function closedPiles(piles, card, box) {
  const gap = 8;
  const share = (box.width + gap) / piles.length - gap;
  const fans = piles.filter(({ shape }) => shape !== "stack").length;
  const size = Math.max(1, Math.min(card, share));
  const room = (box.width + gap - piles.length * (size + gap)) / Math.max(1, fans);
  const shapes = piles.map(({ name, shape, faces }) => {
    if (shape === "stack") {
      const small = size / ASPECT;
      const cards = faces.map(() => at((size - small) / 2, (box.height - size) / 2, 90));
      return { name, card: small, cards, width: size, height: box.height, captioned: false };
    }
    const steps = Math.max(1, faces.length - 1);
    const step = clamp(room / steps, 0, size * 0.3);
    const turn = Math.min(8, 24 / steps);
    const cards = faces.map((_, index) =>
      at(index * step, 0, (index - (faces.length - 1) / 2) * turn),
    );
    const width = size + (cards.at(-1)?.x ?? 0);
    return { name, card: size, cards, width, height: box.height, captioned: false };
  });
  const { boxes } = stackLines(shapes.length ? [shapes] : [], box.width, gap);
  return boxes.map((pile) => ({ ...pile, x: box.x + pile.x, y: box.y }));
}
