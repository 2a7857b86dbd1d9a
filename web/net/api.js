import { Refusal } from "./refusal.js";

let token = () => "";

/** Behind a closed door, each read carries the player's token. @param {() => string} source */
export function readWith(source) {
  token = source;
}

/** @param {string} path @returns {Promise<any>} */
async function read(path) {
  const headers = token() ? { Authorization: `Bearer ${token()}` } : undefined;
  const reply = await fetch(`api/${path}`, { headers }).catch(() => null);
  const body = await reply?.json().catch(() => null);
  if (reply?.ok && body) return body;
  throw new Refusal(body ?? { code: "unavailable", reason: "unavailable", message: "" });
}

/** @returns {Promise<About>} */
export const loadAbout = () => read("site");

/** @returns {Promise<Game[]>} */
export const loadGames = async () => (await read("games")).games;

/** @returns {Promise<Listing>} */
export const loadListing = () => read("lobby");

/** @param {string} id @returns {Promise<{view: View, room: Room}>} */
export const loadTable = (id) => read(`tables/${id}`);

/** What `parlour verify` reads. @param {string} id @returns {Promise<object>} */
export const loadReplayLog = (id) => read(`tables/${id}/replay`);

/** @param {string} id @param {string} seat A number, or `all`. @returns {Promise<Replay>} */
export async function loadReplay(id, seat) {
  const path = `tables/${id}/replay?seat=${encodeURIComponent(seat)}`;
  const replay = await read(path);
  while (replay.next !== null) {
    const { frames, next } = await read(`${path}&offset=${replay.next}`);
    replay.frames.push(...frames);
    replay.next = next;
  }
  return replay;
}

/** @param {string} name @returns {Promise<Player[]>} */
export const findPlayers = async (name) =>
  (await read(`players?name=${encodeURIComponent(name)}`)).players;

/** @param {string} id @returns {Promise<Profile>} */
export const loadProfile = (id) => read(`players/${id}`);

/** @param {string} id @returns {Promise<Paged & {games: PastGame[]}>} */
export const loadHistory = (id, offset = 0, limit = 20) =>
  read(`players/${id}/history?offset=${offset}&limit=${limit}`);

/** @param {string} game @returns {Promise<Paged & {players: Ranked[]}>} */
export const loadLeaderboard = (game, offset = 0, limit = 20) =>
  read(`leaderboard/${game}?offset=${offset}&limit=${limit}`);
