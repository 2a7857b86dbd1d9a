import { clamp, extent, GAP, rect, shifted, wrap } from "./geometry.js";
import { flowPiles } from "./piles.js";
import { NARROWEST_SEAT, seatBlock, shiftedBlock } from "./seats.js";

const SMALLEST_BOARD = 120;
const BEND = 14;
const BIDS_HEIGHT = 100;

/**
 * @typedef {object} Felt The part of the table that holds the other seats and the open piles.
 * @property {Rect} box
 * @property {Scene} scene
 * @property {import("./seats.js").SeatStyle} style
 * @property {boolean} low Whether it is much wider than it is high.
 * @property {boolean} tricks Whether cards are played to a trick, also while that is not drawn.
 * @property {number} steady The height over which a column of seats is spread. It is the same
 *   whether or not the controls have borrowed some of the box.
 * @property {Map<string, unknown>} measured The parts already laid out, which plans share.
 */

/** @param {ScenePile[]} piles @returns {ScenePile[]} */
const onNewLine = (piles) => piles.map((pile, nth) => (nth ? pile : { ...pile, joins: "below" }));

/** Where the next thing starts, under the tallest of these. @param {number[]} heights */
const under = (...heights) => Math.max(0, ...heights.map((each) => each && each + GAP));

/** @param {{height: number}[]} blocks */
const heightsOf = (blocks) => blocks.map(({ height }) => height);

/**
 * Tries a plan for the other seats, the infos and the open piles. Most plans are only tried, so the
 * placing is left until it is asked for.
 * @param {Felt} felt @param {Plan} plan
 * @returns {(() => FeltLayout) | null} Null if they do not fit.
 */
export function arrangeFelt(felt, { seating, widths, packing }) {
  const { box, scene, style, low, tricks, steady, measured } = felt;
  const { perSide, sideWidth, corners, between } = seating;
  const [viewer, ...others] = scene.seats;
  const { width } = box;
  /** @template T @param {unknown[]} key @param {() => T} measure @returns {T} */
  const once = (key, measure) => {
    const text = `${packing} ${key}`;
    if (!measured.has(text)) measured.set(text, measure());
    return /** @type {T} */ (measured.get(text));
  };
  /** @param {SceneSeat} seat @param {number} room @param {{y: number, width: number}} [span] */
  const block = (seat, room, span) =>
    once([seat.seat, room, seat.open.length && widths.seat, span?.y], () =>
      seatBlock(seat, style, room, widths.seat, packing, span),
    );
  /** @param {string} name @param {ScenePile[]} piles @param {number} card @param {number} room */
  const flow = (name, piles, card, room) =>
    once([name, card, room], () => flowPiles(piles, card, room, packing));

  const cornered = corners === "infos" || corners === "span";
  const kept = scene.shows.map((it) => (it.blank && packing > 1 ? { width: 0, height: 0 } : it));
  const notices = [...scene.infos, ...kept];
  const corner = Math.max(sideWidth, ...(cornered ? notices.map((it) => it.width) : []));
  const inset = corners === "top" ? 0 : corner + GAP;
  const along = others.slice(perSide, others.length - perSide);
  const topWidth = (width - 2 * inset + GAP) / Math.max(1, along.length) - GAP;
  if (2 * corner + GAP > width || (along.length && topWidth < NARROWEST_SEAT)) return null;
  const infos = wrap(cornered ? scene.infos : [], corner, 3);
  const shows = wrap(cornered ? kept : [], corner, 3);
  const cornersEnd = under(infos.height, shows.height);
  const span = corners === "span" ? { y: cornersEnd, width } : undefined;
  const top = along.map((seat) => block(seat, topWidth, span));
  // Seats that would otherwise stand in a straight line bend round the table.
  const bends = !perSide && top.length > 2;
  const dips = top.map((_, nth) => (bends && nth % (top.length - 1) === 0 ? BEND : 0));
  const topEnd = under(...top.map(({ height }, nth) => height + dips[nth]));

  // The viewer's open piles lie along the bottom, or among the shared ones if height is short.
  const own = flow("own", low ? [] : viewer.open, widths.own, width);
  const floor = box.height - under(own.height);
  const ceiling = corners === "top" || span ? topEnd : Math.max(cornersEnd, top.length && BEND);
  const sides = [others.slice(0, perSide).reverse(), others.slice(others.length - perSide)].map(
    (seats) => seats.map((seat) => block(seat, sideWidth)),
  );
  const heights = sides.map((blocks) => extent(heightsOf(blocks), GAP));
  const sidesEnd = ceiling + Math.max(...heights);
  // Unless room is short, a column of seats stays clear of the room that bids will borrow.
  const bids = tricks && perSide > 1 && !low && packing < 2 ? BIDS_HEIGHT : 0;
  const sidesFloor = steady - under(own.height) - bids;
  if (sidesEnd > Math.min(floor, sidesFloor)) return null;

  const left = between ? sideWidth + GAP : 0;
  const room = width - 2 * left;
  const overhang = corner > sideWidth ? ceiling : 0;
  const start = Math.max(topEnd, between ? overhang : sidesEnd + (perSide && GAP));
  const strip = wrap(cornered ? [] : notices, room, 4);
  const y = start + under(strip.height);
  const piles = low ? [...scene.shared, ...onNewLine(viewer.open)] : scene.shared;
  const shared = flow("shared", piles, widths.shared, room);
  const spare = floor - y - shared.height;
  if (spare < (scene.board ? Math.max(SMALLEST_BOARD, shared.height * 2) : 0)) return null;
  if (![own, strip, shared, ...top, ...sides.flat()].every(({ fits }) => fits)) return null;

  return () => {
    /** @template {Rect} R @param {R[]} boxes @param {number} dx @param {number} dy */
    const placed = (boxes, dx, dy) => boxes.map((it) => shifted(it, box.x + dx, box.y + dy));
    const blocks = top.map((it, nth) =>
      shiftedBlock(it, box.x + inset + nth * (topWidth + GAP), box.y + dips[nth]),
    );
    sides.forEach((column, side) => {
      const taken = ceiling + heights[side];
      const even = ((between ? sidesFloor : sidesEnd) - taken) / (perSide + 1);
      const free = clamp(even, 0, (floor - taken) / perSide);
      let down = ceiling + free * 0.8;
      for (const it of column) {
        blocks.push(shiftedBlock(it, box.x + side * (width - sideWidth), box.y + down));
        down += it.height + GAP + free;
      }
    });
    // Columns grow downwards, so they hang from the top and stay where they are.
    const hangs = scene.board || piles.some(({ shape }) => shape === "column");
    const drop = Math.min(spare / 2, hangs ? GAP : Infinity);
    const margin = Math.min(drop, 2 * GAP);
    const pinned = { top: margin, bottom: spare - margin };
    const boardTop = y + under(shared.height && shared.height + drop);
    const inStrip = placed(strip.boxes, left, start);
    const count = scene.infos.length;
    return {
      seats: blocks.map((it) => it.seat),
      piles: [
        ...blocks.flatMap((it) => it.piles),
        ...shared.boxes.flatMap((it) => placed([it], left, y + (it.pin ? pinned[it.pin] : drop))),
        ...placed(own.boxes, 0, box.height - own.height),
      ],
      infos: cornered ? placed(infos.boxes, 0, 0) : inStrip.slice(0, count),
      shows: cornered ? placed(shows.boxes, width - corner, 0) : inStrip.slice(count),
      board: scene.board && rect(box.x + left, box.y + boardTop, room, floor - boardTop),
    };
  };
}
