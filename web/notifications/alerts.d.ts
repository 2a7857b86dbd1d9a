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
  /** That of the table at this path, which is being looked at. */
  path?: string;
  /** Those of the standing's alerts, but for these tables'. */
  alertsExcept?: string[];
}

/** A page leaves these for the service worker, which must write with no page open. */
interface NotificationWords {
  locale: string;
  games: Record<string, string>;
  kinds: Record<string, string>;
}
