import { loadGames, loadTable } from "../net/api.js";
import { Feed } from "../net/feed.js";
import { Chat } from "../room/chat.js";
import { WaitingRoom } from "../room/waiting-room.js";
import { el } from "../site/dom.js";
import { messagePage } from "../site/frame.js";
import { redrawPage } from "../site/router.js";
import { t } from "../site/text.js";
import { Scene } from "./scene.js";
import { Table } from "./table.js";

/** @param {import("../main.js").Site} site @param {AbortSignal} signal @param {string} id */
export function page(site, signal, id) {
  const { session, matchmaker } = site;
  const element = el("div");
  const chat = new Chat(session, id, signal);
  /** @type {WaitingRoom | undefined} */
  let waitingRoom;
  /** @type {Table | undefined} */
  let table;
  let over = false;

  /** @param {HTMLElement} content */
  function show(content) {
    if (element.firstChild !== content) element.replaceChildren(content);
  }

  /** @param {{message: string}} refusal */
  const explain = ({ message }) => signal.aborted || show(messagePage(message));

  /** The game may have been installed since this page was loaded. @param {string} wanted */
  async function lookForGame(wanted) {
    explain({ message: t("refusal.game_missing") });
    site.games = await loadGames().catch(() => site.games);
    if (!signal.aborted && site.games.some((each) => each.id === wanted)) redrawPage();
  }

  /** @param {{room: Room, view: View}} state @param {import("../net/feed.js").News} [news] */
  function draw({ room, view }, news) {
    const game = site.games.find((each) => each.id === room.game);
    if (!game) return lookForGame(room.game);
    const scene = new Scene(game, room, view);
    if (view.status === "abandoned" && (!news || news.seq <= 1 || !scene.complete)) {
      const declined = scene.isChallenge || scene.invited.length > 0;
      return explain({ message: t(declined ? "challenge.closed" : "room.abandoned") });
    }
    if (!news || view.status === "open" || (scene.joinable && view.seat === null)) {
      waitingRoom ??= new WaitingRoom(site, id, scene, chat);
      waitingRoom.draw(scene);
      return show(waitingRoom.element);
    }
    const first = news.first || !table;
    table ??= new Table(site, id, scene, chat, () => feed.watch(), signal);
    show(table.element);
    table.take(scene, { ...news, first });
    over = view.status === "finished";
    markSeen();
  }

  function markSeen() {
    if (over) matchmaker.markSeen(id);
  }

  explain({ message: t("table.loading") });
  const feed = new Feed(session.link, id, signal, (news) => draw(news, news), explain);
  matchmaker.addEventListener("change", markSeen, { signal });
  if (!session.known) {
    loadTable(id).then((state) => signal.aborted || table || waitingRoom || draw(state), explain);
  }
  return element;
}
