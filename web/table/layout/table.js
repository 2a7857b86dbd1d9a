import { layOutBoardTable } from "./board-table.js";
import { arrangeFelt } from "./felt.js";
import { GAP, rect, shifted, sum } from "./geometry.js";
import { layOutHand } from "./hand.js";
import { choosePlan, READABLE_CARD } from "./plan.js";
import { LINE_HEIGHT, PROMPT_HEIGHT, screenSizes } from "./screen.js";
import { seatBlock, seatStrip, shiftedBlock } from "./seats.js";

// Controls up to this much higher than a bare prompt keep their room between turns.
const MOST_RESERVED = 124;
const NARROWEST_TABLE = 280;
const HIGHEST_TABLE = 100_000;
const TOOL = 44;
const UNCROWDED_SEATS = 5;
// A hand that never holds more cards than this needs no sorting, nor a row at a crowded table.
const SHORT_HAND = 2;
const SIDE_PANEL_WIDTH = 330;

/** @typedef {import("./screen.js").ScreenSizes} ScreenSizes */
/** @typedef {import("./seats.js").SeatStyle} SeatStyle */

/**
 * Lays out the viewer's seat, hand and sort button along the bottom of `whole`.
 * @param {Scene} scene @param {Rect} whole @param {ScreenSizes} sizes @param {SeatStyle} style
 * @param {LayoutMemory} memory
 * @param {number} dock The height of a low panel, which goes beside a hand that leaves room for it.
 * @returns The parts, the `top` of the hand, and the width that the seat takes from the row above.
 */
function layOutBottom(scene, whole, sizes, style, { handRows = 1, mostHeld = 0 }, dock) {
  const bottom = whole.y + whole.height;
  const viewer = { ...scene.seats[0], open: [] };
  /** @param {number} x @param {number} width @param {number} floor */
  const handAbove = (x, width, floor) => {
    const hand = scene.hand && layOutHand(scene.hand, width, sizes.card, handRows);
    return hand && shifted(hand, x, floor - hand.height);
  };

  const sorts = mostHeld > SHORT_HAND;
  const crowded = scene.seats.length > UNCROWDED_SEATS;
  if (sizes.landscape || (scene.hand && (sizes.wide || (crowded && !sorts)))) {
    const { width } = style.plate;
    const peek = sorts || viewer.closed.length ? style.peek : 0;
    const block = seatBlock(viewer, { ...style, peek }, width, 0, 0);
    const x = whole.x + width + GAP;
    const room = whole.width - width - GAP - (sorts ? TOOL + 8 + GAP : 0);
    // The hand leaves room for the panel, or else stays in the middle, if it is still one fan.
    const narrower = dock ? room - SIDE_PANEL_WIDTH - GAP : whole.width - 2 * (width + GAP);
    const short = narrower > 3 * sizes.card ? handAbove(x, narrower, bottom) : null;
    const hand = short?.rows === 1 ? short : handAbove(x, room, bottom);
    const docked = dock > 0 && hand !== null && hand === short;
    const toolsX = x + GAP + (docked ? narrower : room);
    const tools = hand && sorts ? rect(toolsX, bottom - TOOL - 4, TOOL + 8, TOOL) : null;
    const seat = shiftedBlock(block, whole.x, bottom - block.height);
    const top = hand ? bottom - Math.max(hand.height, block.height, docked ? dock : 0) : bottom;
    return { seat, hand, tools, top, docked, indent: hand ? 0 : width + GAP };
  }
  const width = Math.min(whole.width, 520);
  const x = whole.x + (whole.width - width) / 2;
  const strip = seatStrip(viewer, style, width - (sorts ? TOOL + 8 + GAP : 0));
  const y = bottom - strip.height;
  const hand = handAbove(whole.x - 3, whole.width + 6, y - 3);
  const toolsY = y + (strip.height - 40) / 2;
  const tools = sorts ? rect(x + width - TOOL - 8, toolsY, TOOL + 8, 40) : null;
  const seat = shiftedBlock(strip, x, y);
  return { seat, hand, tools, top: hand?.y ?? y, docked: false, indent: 0 };
}

/**
 * Places the ticker, the panel and the prompt over the hand, and returns what is left as the felt.
 * @param {Rect} whole @param {ReturnType<typeof layOutBottom>} below @param {ScreenSizes} sizes
 * @param {{prompt: number, panel: number, reserved: number}} heights
 */
function layOutControls(whole, { top, indent, seat, docked }, sizes, heights) {
  const { x, y, width } = whole;
  if (sizes.landscape) {
    const row = Math.max(heights.prompt, indent && seat.height);
    const lines = 2 * LINE_HEIGHT;
    const tickerWidth = Math.round((width - indent) * 0.3);
    const ticker = rect(x + indent, top - (PROMPT_HEIGHT + lines) / 2, tickerWidth, lines);
    const left = ticker.x + tickerWidth + GAP;
    const prompt = rect(left, top - heights.prompt, x + width - left, heights.prompt);
    const taken = !docked && (heights.panel || heights.reserved) ? SIDE_PANEL_WIDTH + GAP : 0;
    const felt = rect(x, y, width - taken, top - row - y);
    const height = Math.min(heights.panel, prompt.y - y);
    const end = docked ? y + whole.height : prompt.y;
    const panel = rect(x + width - SIDE_PANEL_WIDTH, end - height, SIDE_PANEL_WIDTH, height);
    return { felt, ticker, prompt, panel };
  }
  const prompt = rect(x, top - heights.prompt, width, heights.prompt);
  const panelWidth = Math.min(width, 480);
  const panelTop = prompt.y - heights.panel;
  const panel = rect(x + (width - panelWidth) / 2, panelTop, panelWidth, heights.panel);
  // The ticker has the use of any room that is kept for controls.
  const floor = Math.min(panelTop, top - PROMPT_HEIGHT - heights.reserved);
  const ticker = rect(x, floor - sizes.ticker, width, panelTop - floor + sizes.ticker);
  const felt = rect(x, y, width, ticker.y - 2 - y);
  return { felt, ticker, prompt, panel };
}

/**
 * Lays out a table with cards at one height.
 * @param {Scene} scene @param {Space} space @param {ScreenSizes} sizes @param {LayoutMemory} memory
 * @returns {TableLayout | null} Null if it does not fit.
 */
function layOutCardTable(scene, space, sizes, memory) {
  const { padding, card, landscape } = sizes;
  const whole = rect(padding, padding, space.width - 2 * padding, space.height - 2 * padding);
  // A lone opponent has room for a larger hand.
  const scale = scene.seats.length === 2 && !landscape ? 1.4 : 1;
  const [back, peek] = [sizes.back * scale, sizes.peek * scale];
  const chipLines = scene.seats.length > UNCROWDED_SEATS ? 1 : 2;
  const style = { ...sizes, back, peek, chips: scene.chips, chipLines };
  const tricks = scene.shared.some(({ shape }) => shape === "trick");
  const rowed = scene.shared.some(({ shape }) => shape === "row");
  // Where piles will gather, cards start small enough that they seldom have to shrink. A large
  // trick does too, which leaves room for seats on either side.
  const gathers = scene.grows || (tricks && scene.seats.length > 4 && !sizes.roomy);
  const shared = Math.round(card * (gathers ? 0.8 : sizes.roomy || rowed ? 0.92 : 1.08));
  const largest = { shared, seat: Math.round(card * 0.8), own: card };
  const mostHeld = Math.max(memory.mostHeld ?? 0, sum(scene.hand?.groups ?? []));

  const extra = space.panel + (landscape ? 0 : space.prompt - PROMPT_HEIGHT);
  const waiting = (/** @type {ScenePile} */ it) => it.shape === "trick" && !it.faces.length;
  // Bids borrow the room of the empty trick, and keep none once the cards are played.
  const passing = extra > MOST_RESERVED || (space.panel > 0 && scene.shared.some(waiting));
  const controls = Math.max(memory.controls ?? 0, passing ? 0 : extra);
  const shown = passing ? { ...scene, shared: scene.shared.filter((it) => !waiting(it)) } : scene;
  const measured = new Map();

  // Cards that can be read come before room kept for later, and then before a panel that scrolls.
  const most = whole.height * (landscape ? 1 : 0.6);
  const attempts = [{ panel: Math.min(space.panel, most), reserved: controls }];
  if (controls > extra) attempts.push({ panel: space.panel, reserved: 0 });
  for (let panel = attempts[0].panel - 44; !landscape && panel > MOST_RESERVED; panel -= 44) {
    attempts.push({ panel, reserved: 0 });
  }
  /** @type {TableLayout | null} */
  let best = null;
  for (const { panel, reserved } of attempts) {
    const dock = landscape && !passing ? reserved || panel : 0;
    const below = layOutBottom(scene, whole, sizes, style, { ...memory, mostHeld }, dock);
    const parts = layOutControls(whole, below, sizes, { prompt: space.prompt, panel, reserved });
    const bare = layOutControls(whole, below, sizes, { prompt: PROMPT_HEIGHT, panel: 0, reserved });
    const steady = bare.felt.height;
    const felt = { box: parts.felt, scene: shown, style, low: landscape, tricks, steady, measured };
    const plan = choosePlan(felt, largest, memory.plan);
    const arranged = plan && arrangeFelt(felt, plan)?.();
    if (!arranged) continue;
    const readable = Math.min(...Object.values(plan.widths)) >= READABLE_CARD;
    const kept = passing || !readable ? memory.plan : plan;
    best = {
      ...parts,
      ...arranged,
      height: space.height,
      seats: [below.seat.seat, ...arranged.seats],
      piles: [...below.seat.piles, ...arranged.piles],
      hand: below.hand,
      tools: below.tools,
      memory: { plan: kept, controls: reserved, handRows: below.hand?.rows, mostHeld },
    };
    if (readable) break;
  }
  return best;
}

/**
 * Lays out a whole table. This is a pure function, which knows nothing of the DOM or of any game.
 * A table that cannot fit even with the smallest cards is made higher than the space, and scrolls.
 * @param {Scene} scene
 * @param {Space} space
 * @param {LayoutMemory} memory That of the previous layout at this size.
 * @returns {TableLayout}
 */
export function layOutTable(scene, space, memory = {}) {
  const width = Math.max(space.width, NARROWEST_TABLE);
  const sizes = screenSizes({ width, height: space.height });
  const seated = scene.seats.some(({ open, closed }) => open.length || closed.length);
  const bare = scene.board && !seated && !scene.hand && !scene.shared.length;
  const layOut = bare ? layOutBoardTable : layOutCardTable;
  for (let height = space.height; height < HIGHEST_TABLE; height = Math.ceil(height * 1.15)) {
    const layout = layOut(scene, { ...space, width, height }, sizes, memory);
    if (layout) return layout;
  }
  throw new RangeError("the table is too large to lay out");
}
