import { Refusal } from "./refusal.js";

/** @param {string} path */
async function read(path) {
  const reply = await fetch(`api/${path}`);
  const body = await reply.json();
  if (!reply.ok) throw new Refusal(body);
  return body;
}

/** @returns {Promise<Game[]>} */
export const loadGames = async () => (await read("games")).games;

/** @param {string} id @returns {Promise<{view: View, room: Room}>} */
export const loadTable = (id) => read(`tables/${id}`);
