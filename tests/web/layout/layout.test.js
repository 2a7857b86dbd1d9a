import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { ASPECT, INDEX_HEIGHT, INDEX_WIDTH } from "../../../web/table/layout/geometry.js";
import { momentBox } from "../../../web/table/layout/moment.js";
import { READABLE_CARD } from "../../../web/table/layout/plan.js";
import { layOutTable } from "../../../web/table/layout/table.js";
import { pile, randomScene, randomSpace, SCREENS, seeded } from "./random-scenes.js";

const TABLES = Number(process.env.TABLES ?? 300);
// Lengths are fractional, so edges that touch may differ by a rounding error.
const SLACK = 0.05;

const CASES = Array.from({ length: TABLES }, (_, seed) => {
  const random = seeded(seed);
  const [scene, space] = [randomScene(random), randomSpace(random)];
  return { seed, scene, space, layout: layOutTable(scene, space) };
});

function forEachTable(check) {
  for (const { seed, ...table } of CASES) {
    assert.deepEqual(check(table), [], `seed ${seed} at ${JSON.stringify(table.space)}`);
  }
}

const overlap = (a, b) =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > SLACK &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > SLACK;

const within = (inner, { x = 0, y = 0, width, height }) =>
  inner.x >= x - SLACK &&
  inner.y >= y - SLACK &&
  inner.x + inner.width <= x + width + SLACK &&
  inner.y + inner.height <= y + height + SLACK;

/** The box round a card, allowing for its angle. */
function cardBox({ x, y, card }, place) {
  const turn = (Math.abs(place.angle) * Math.PI) / 180;
  const width = card * (Math.cos(turn) + ASPECT * Math.sin(turn));
  const height = card * (ASPECT * Math.cos(turn) + Math.sin(turn));
  const [across, down] = [(card - width) / 2, (card * ASPECT - height) / 2];
  return { x: x + place.x + across, y: y + place.y + down, width, height };
}

function partsOf(layout) {
  const { seats, piles, infos, shows, hand, tools, ticker, prompt, panel, board } = layout;
  return [
    ...seats.flatMap(({ seat, plate, chips }) => [
      [`plate ${seat}`, plate],
      [`chips ${seat}`, chips],
    ]),
    ...piles.map((each) => [each.name, each]),
    ...[...infos, ...shows].map((box) => ["info", box]),
    ...Object.entries({ hand, tools, ticker, prompt, panel, board }),
  ].filter(([, box]) => box);
}

const clipped = ({ layout, space }) =>
  partsOf(layout).filter(([, box]) => !within(box, { width: space.width, height: layout.height }));

const covered = ({ layout }) =>
  partsOf(layout).flatMap(([name, box], index, parts) =>
    parts.slice(0, index).flatMap(([other, its]) => (overlap(box, its) ? [[name, other]] : [])),
  );

const seatsOf = (count, open = () => []) =>
  Array.from({ length: count }, (_, seat) => ({ seat, chips: [50], open: open(seat), closed: [] }));
const plain = { hand: { groups: [13] }, chips: [50], infos: [], shows: [], board: null };
const quiet = (size) => ({ ...size, prompt: 48, panel: 0 });

/** Each open pile of the scene, with its layout. */
function openPiles({ scene, layout }) {
  const all = [...scene.shared, ...scene.seats.flatMap((seat) => seat.open)];
  return all.map((each) => [each, layout.piles.find(({ name }) => name === each.name)]);
}

test("nearly every table fits its screen with cards that are easy to read", () => {
  const cramped = CASES.filter((table) => {
    const widths = openPiles(table).map(([, placed]) => placed?.card ?? Infinity);
    return table.layout.height > table.space.height || Math.min(...widths) < READABLE_CARD;
  });
  assert.ok(cramped.length <= TABLES / 20, `seeds ${cramped.map(({ seed }) => seed)}`);
});

test("a table of any size on any screen scrolls rather than overlaps", () => {
  const shared = [
    pile("grid", "grid", 60, { columns: 20 }),
    ...Array.from({ length: 30 }, (_, nth) => pile(`p/${nth}`, "column", 5, { joins: "beside" })),
  ];
  const seats = seatsOf(10, (seat) => [pile(`hand:${seat}`, "fan", 13)]);
  for (const size of [{ width: 320, height: 200 }, ...SCREENS]) {
    const layout = layOutTable({ ...plain, seats, shared }, quiet(size));
    assert.deepEqual([...clipped({ layout, space: size }), ...covered({ layout })], []);
  }
});

test("every seat and every card has a place", () => {
  forEachTable((table) => [
    ...table.scene.seats.filter(({ seat }) => !table.layout.seats.some((it) => it.seat === seat)),
    ...openPiles(table).filter(
      ([{ faces }, placed]) => faces.length !== (placed?.cards.length ?? 0),
    ),
  ]);
});

test("nothing is clipped", () => forEachTable(clipped));

test("nothing covers anything else", () => forEachTable(covered));

test("a banner covers nothing but the ticker", () => {
  forEachTable(({ layout }) =>
    partsOf(layout).filter(([name, box]) => name !== "ticker" && overlap(box, momentBox(layout))),
  );
});

test("six seats that each lay out six cards use the whole width of a phone", () => {
  const seats = seatsOf(6, (seat) => [pile(`grid:${seat}`, "grid", 6, { columns: 3 })]);
  const shared = [0, 1, 2].map((nth) => pile(`p/${nth}`, "stack", 1, { joins: "beside" }));
  const scene = { ...plain, hand: null, seats, shared, infos: [{ width: 40, height: 36 }] };
  const { piles } = layOutTable(scene, quiet({ width: 390, height: 800 }));
  assert.equal(Math.min(...piles.map(({ card }) => card)), 36);
});

test("cards stay within their pile, and no label covers one", () => {
  forEachTable((table) => {
    const { hand } = table.layout;
    const piles = [...openPiles(table).map(([, placed]) => placed), hand].filter(Boolean);
    const labels = hand?.labelRows.map((row) => ({ ...row, x: hand.x, y: hand.y + row.y })) ?? [];
    return piles.filter((each) =>
      each.cards
        .map((place) => cardBox(each, place))
        .some((box) => !within(box, each) || labels.some((label) => overlap(box, label))),
    );
  });
});

test("the corner of every face-up card shows", () => {
  forEachTable((table) => {
    const { hand } = table.layout;
    const held = hand ? [[pile("hand", "fan", hand.cards.length), hand]] : [];
    return [...openPiles(table), ...held].filter(([{ shape, faces }, placed]) => {
      if (shape === "stack" || !placed) return false;
      const { card, cards } = placed;
      const corner = { width: card * INDEX_WIDTH, height: card * ASPECT * INDEX_HEIGHT };
      const whole = { width: card, height: card * ASPECT };
      return cards.some((under, index) => {
        const above =
          shape === "trick" ? cards.filter(({ x }) => x > under.x) : cards.slice(index + 1);
        return (
          faces[index] && above.some((it) => overlap({ ...under, ...corner }, { ...it, ...whole }))
        );
      });
    });
  });
});

test("a name always has room, and a card in the hand has a finger's width", () => {
  forEachTable(({ layout: { seats, hand } }) => [
    ...seats.filter(({ plate }) => plate.width < 80 - SLACK),
    ...(hand?.cards ?? []).filter(({ x }, index, cards) => {
      const step = x - (cards[index - 1]?.x ?? Infinity);
      return step > 0 && step < 20 - SLACK;
    }),
  ]);
});

test("the same table is laid out the same way again from its memory", () => {
  forEachTable(({ scene, space, layout }) => {
    const again = layOutTable(scene, space, layout.memory);
    return isDeepStrictEqual(partsOf(again), partsOf(layout)) ? [] : ["it moved"];
  });
});

test("a deck's worth of melds and discards can be read on every screen", () => {
  for (let seed = 0; seed < 25; seed++) {
    const random = seeded(seed);
    const melds = random.some(0, 9, (nth) =>
      pile(`meld/${nth}`, "fan", random.between(3, 4), { many: true }),
    );
    const left = 44 - melds.reduce((total, { faces }) => total + faces.length, 0);
    const shared = [pile("stock", "stack", 3), pile("discards", "fan", left), ...melds];
    const scene = { ...plain, hand: { groups: [7] }, seats: seatsOf(random.between(2, 4)), shared };
    for (const size of SCREENS) {
      const { piles } = layOutTable(scene, quiet(size));
      assert.ok(Math.min(...piles.map(({ card }) => card)) >= READABLE_CARD, `seed ${seed}`);
    }
  }
});

test("within a deal cards never grow, and the hand and the prompt stay where they are", () => {
  for (let seed = 0; seed < 40; seed++) {
    const random = seeded(seed);
    const [seats, size] = [seatsOf(random.between(2, 9)), random.pick(SCREENS)];
    let last;
    for (let turn = 0; turn < 12; turn++) {
      const shared = [pile("stock", "stack", 3), pile("discards", "fan", random.between(1, 24))];
      const scene = {
        ...plain,
        hand: { groups: [turn ? random.between(1, 13) : 13] },
        seats,
        shared,
      };
      const space = { ...quiet(size), panel: random.pick([0, 92]) };
      const layout = layOutTable(scene, space, last?.memory);
      const stock = (each) => each.piles.find(({ name }) => name === "stock").card;
      if (last) {
        assert.ok(stock(layout) <= stock(last), `seed ${seed}`);
        assert.deepEqual([layout.hand.card, layout.hand.y], [last.hand.card, last.hand.y]);
        assert.deepEqual(layout.prompt, last.prompt);
      }
      last = layout;
    }
  }
});

test("thirteen cards are one fan, and opponents sit clockwise round the table", () => {
  for (const size of SCREENS) {
    for (let count = 4; count <= 10; count++) {
      const shared = [pile("trick", "trick", 1, { places: [0], seats: count })];
      const { seats, hand } = layOutTable({ ...plain, seats: seatsOf(count), shared }, quiet(size));
      assert.equal(hand.rows, 1);
      const bearings = seats
        .toSorted((one, other) => one.seat - other.seat)
        .slice(1)
        .map(({ plate }) =>
          Math.atan2(plate.x + plate.width / 2 - size.width / 2, size.height - plate.y),
        );
      assert.deepEqual(
        bearings,
        bearings.toSorted((one, other) => one - other),
      );
      const beside = seats.filter(({ seat, plate }) => seat && plate.y > 2 * plate.height);
      assert.ok(beside.length >= 2, `${count} seats at ${size.width}`);
    }
  }
});

test("a trick is as large after a row of bids as without one", () => {
  const table = (places) => ({
    ...plain,
    seats: seatsOf(7),
    shared: [pile("trick", "trick", places.length, { places, seats: 7 })],
  });
  for (const size of SCREENS) {
    const bidding = layOutTable(table([]), { ...quiet(size), panel: 92 });
    const playing = layOutTable(table([1]), quiet(size), bidding.memory);
    assert.deepEqual(playing.piles, layOutTable(table([1]), quiet(size)).piles);
  }
});

test("at a large table, bids move no seat and the cards of a trick lie apart", () => {
  for (const size of SCREENS.filter(({ height }) => height > 460)) {
    for (let count = 5; count <= 7; count++) {
      const table = (places) => ({
        ...plain,
        seats: seatsOf(count),
        shared: [pile("trick", "trick", places.length, { places, seats: count })],
        shows: [{ width: 84, height: 69 }],
      });
      const waiting = layOutTable(table([]), quiet(size));
      const bidding = layOutTable(table([]), { ...quiet(size), panel: 92 }, waiting.memory);
      const playing = layOutTable(table([...Array(count).keys()]), quiet(size), bidding.memory);
      assert.deepEqual([bidding.seats, playing.seats], [waiting.seats, waiting.seats]);
      const [trick] = playing.piles;
      const cards = trick.cards.map((place) => cardBox(trick, place));
      assert.ok(
        cards.every((one) => cards.every((other) => one === other || !overlap(one, other))),
      );
    }
  }
});
