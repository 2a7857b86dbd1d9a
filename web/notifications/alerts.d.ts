// What pages and the service worker share about notifications.

/** An alert of the standing, or one that a table's page raises by itself, which has no `at`. */
interface ShownAlert {
  table: string;
  kind: string;
  game: string;
  players: { name: string; deleted?: boolean }[];
  at?: number;
  deadline?: number | null;
}

/** The notifications that a page asks the service worker to close. */
interface StaleNotifications {
  all?: boolean;
  /** The page being looked at. If it is a table, its notification closes. */
  visiblePath?: string;
  /** From a new standing. An alert's notification closes unless its table is listed. */
  tablesWithAlerts?: string[];
}

/** A page leaves these for the service worker, which must write with no page open. */
interface NotificationWords {
  locale: string;
  games: Record<string, string>;
  kinds: Record<string, string>;
}
