// Types for the lobby messages and the JSON routes. Only the type checker reads this file.

interface About {
  name: string;
  address: string | null;
  admit: "everyone" | "accounts" | "invited";
  embedders: string[];
  /** Whether the site has games to download. */
  offline: boolean;
  /** Set by `parlour rules dev`, which has no service worker. */
  development?: boolean;
}

interface CatalogEntry extends Pick<Game, "id" | "name" | "seats" | "strings" | "faces"> {
  usual_seats: number;
  family: string;
  picture: { card?: string; tile?: string }[];
}

interface TableInfo {
  table: string;
  game: string;
  status: View["status"];
  clock: string;
  seats: number;
  free: number;
  players: Player[];
  invited: string[];
  waiting: string[];
  deadline: number | null;
  rated: boolean;
  paused?: boolean;
  by_link?: boolean;
  drop_in?: boolean;
}

interface Notice {
  kind: "declined" | "unseated" | "lapsed";
  table: string;
  game: string;
  player: Player | null;
  at: number;
}

interface PastGame {
  table: string;
  game: string;
  ended: number;
  seat: number;
  players: (Player | null)[];
  result: Result;
  outcome: "won" | "lost" | "drawn";
  rating: number | null;
  teams?: number[][];
  joined?: number[];
}

interface Standing {
  ticket: { game: string; seats: number; since: number } | null;
  match: string | null;
  tables: TableInfo[];
  results?: PastGame[];
  notices?: Notice[];
  alerts?: ShownAlert[];
}

interface Listing {
  queues: { game: string; seats: number; waiting: number }[];
  open: TableInfo[];
  live: TableInfo[];
  playing?: Record<string, number>;
}

type Paged = { total: number; next: number | null };
type Tally = { played?: number; won?: number; lost?: number; drawn?: number };
type Stats = Tally & { rating: number; provisional?: boolean };
type Ranked = Player & Stats & { rank: number };

interface Profile extends Player {
  joined: number;
  stats: Record<string, Stats>;
  bot_stats: Record<string, Tally>;
  trends: Record<string, number[]>;
  achievements: { game: string; name: string; label: GameText; table: string; at: number }[];
}

interface Review {
  seat: number;
  status: "none" | "working" | "done" | "failed";
  done: number;
  total: number | null;
  weighed: number;
  skipped: number;
  mistakes: { seq: number; played: NamedMove; better: NamedMove; cost: number; error: number }[];
}

interface Replay {
  table: string;
  room: Room;
  frames: { seq: number; view: View; events: TableEvent[]; labels: Room["labels"] }[];
}
