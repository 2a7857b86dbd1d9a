// The input and output of the layout. Every length is in CSS pixels.

type Size = { width: number; height: number };
type Rect = Size & { x: number; y: number };

/** The top left corner of a card before it is turned by `angle` degrees about its centre. */
type CardPlace = { x: number; y: number; angle: number };

/** A zone, or one pile of a zone, reduced to what decides its shape. */
interface ScenePile {
  name: string;
  shape: "stack" | "fan" | "row" | "column" | "grid" | "trick";
  /** For each card drawn, bottom first, whether it is face up. */
  faces: boolean[];
  /** The cards in each row of a grid. */
  columns?: number;
  /** The length of each suit of a sorted hand, which is where it wraps if it can. */
  suits?: number[];
  /** Whether it is one of many, such as a meld, which close up or lie sideways to save room. */
  many?: boolean;
  /** Whether its cards never overlap, because they are picked by place or carry marks. */
  apart?: boolean;
  /** For each card of a trick, its seat's place clockwise from the viewer. */
  places?: number[];
  /** The number of seats that play to a trick. */
  seats?: number;
  /** The number of cards to keep room for. */
  reserve?: number;
  /** The width of the caption under the pile, if it has one. */
  caption?: number;
  /** Whether it is drawn smaller than the others, as a stock is beside a trick. */
  minor?: boolean;
  /** The edge of the middle that it keeps to, so that it stays put while other piles come and go. */
  pin?: "top" | "bottom";
  /** Whether it starts a line, or must stand beside the pile before it. */
  joins?: "below" | "beside";
}

interface SceneSeat {
  seat: number;
  /** Piles whose cards are read or picked. */
  open: ScenePile[];
  /** Face-down piles, of which only the count matters. */
  closed: ScenePile[];
  /** The widths of its infos and badges. */
  chips: number[];
}

interface SceneHand {
  /** The number of cards in each group. */
  groups: number[];
  labelled: boolean;
  /** Whether the cards should not overlap if they can help it, because they carry marks. */
  apart?: boolean;
}

interface Scene {
  /** Clockwise, starting with the seat at the bottom. */
  seats: SceneSeat[];
  shared: ScenePile[];
  hand: SceneHand | null;
  /** Whether the middle can come to hold any number of piles. */
  grows?: boolean;
  /** The widths of the infos and badges that each seat keeps room for. */
  chips: number[];
  /** The table's infos, such as trumps. */
  infos: Size[];
  /** Cards that are shown for reference, such as the last trick, or the blank room kept for it. */
  shows: (Size & { blank?: boolean })[];
  /** What the middle holds besides cards. */
  board: "grid" | "notes" | null;
}

/** The play area's size, and the heights that the prompt and the panel of controls ask for. */
type Space = Size & { prompt: number; panel: number };

/** A pile's rectangle, its cards' width, and its cards' places within the rectangle. */
type PileLayout = Rect & {
  name: string;
  card: number;
  cards: CardPlace[];
  captioned: boolean;
  lines?: number;
};

/** A row of labels, each over or under `span` pixels of one group's cards. */
type LabelRow = Rect & { labels: { group: number; span: number }[] };

type HandLayout = PileLayout & { rows: number; labelRows: LabelRow[] };

type SeatLayout = { seat: number; chipsBeside: boolean; plate: Rect; chips: Rect };

/** Where the other seats go. */
interface Seating {
  /** The seats down each side. The rest are along the top. */
  perSide: number;
  sideWidth: number;
  /** What takes the two top corners. With "span", the infos do, and one seat's cards pass under. */
  corners: "infos" | "span" | "sides" | "top";
  /** Whether the shared piles go between the side seats, or under them. */
  between: boolean;
}

/** Card widths: in the middle, at the other seats, and in the viewer's own open piles. */
type CardWidths = { shared: number; seat: number; own: number };

/**
 * How closely piles are packed: 0 is loose, 1 overlaps more, 2 also ignores rows, captions and
 * room kept for later, and 3 also wraps what should stand side by side.
 */
type Packing = number;

type Plan = { seating: Seating; widths: CardWidths; packing: Packing };

/** What one layout passes to the next, so that sizes stay steady. */
type LayoutMemory = { plan?: Plan; controls?: number; handRows?: number; mostHeld?: number };

interface FeltLayout {
  seats: SeatLayout[];
  piles: PileLayout[];
  infos: Rect[];
  shows: Rect[];
  board: Rect | null;
}

interface TableLayout extends FeltLayout {
  /** More than the space has, if the table can only fit by scrolling. */
  height: number;
  felt: Rect;
  hand: HandLayout | null;
  tools: Rect | null;
  ticker: Rect;
  prompt: Rect;
  panel: Rect;
  memory: LayoutMemory;
}
