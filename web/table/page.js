import { loadTable } from "../net/api.js";
import { Feed } from "../net/feed.js";
import { Refusal } from "../net/refusal.js";
import { el } from "../site/dom.js";
import { messagePage } from "../site/frame.js";
import { pageLink } from "../site/router.js";
import { t } from "../site/text.js";
import { Scene } from "./scene.js";
import { Table } from "./table.js";
import { WaitingRoom } from "./waiting-room.js";

/** @param {import("../main.js").Site} site @param {string} id @returns {Page} */
export function tablePage(site, id) {
  const { session, games } = site;
  const element = el("div");
  const leaving = new AbortController();
  /** @type {WaitingRoom | undefined} */
  let waitingRoom;
  /** @type {Table | undefined} */
  let table;

  /** @param {HTMLElement} content */
  function show(content) {
    if (element.firstChild !== content) element.replaceChildren(content);
  }

  /** @param {string} message */
  function showMessage(message) {
    show(messagePage(message, pageLink("", { class: "button" }, t("lobby"))));
  }

  /** @param {{room: Room, view: View}} state */
  function sceneOf({ room, view }) {
    const game = games.find((each) => each.id === room.game);
    if (!game) showMessage(t("refusal.game_missing"));
    return game && new Scene(game, room, view);
  }

  /** @param {Scene | undefined} scene */
  function showWaitingRoom(scene) {
    if (!scene) return;
    waitingRoom ??= new WaitingRoom(site, id, scene);
    waitingRoom.draw(scene);
    show(waitingRoom.element);
  }

  /** @param {import("../net/feed.js").News} news */
  function onNews(news) {
    const scene = sceneOf(news);
    if (!scene || scene.view.status === "open") return showWaitingRoom(scene);
    if (news.view.status === "abandoned" && news.seq <= 1) return showMessage(t("room.abandoned"));
    const first = news.first || !table;
    table ??= new Table(site, id, scene, () => feed.watch(), leaving.signal);
    show(table.element);
    table.take(scene, { ...news, first });
  }

  showMessage(t("table.loading"));
  const feed = new Feed(session.link, id, leaving.signal, onNews, (no) => showMessage(no.message));
  if (!session.known) {
    loadTable(id).then(
      (state) => table || waitingRoom || showWaitingRoom(sceneOf(state)),
      (error) => showMessage(error instanceof Refusal ? error.message : t("refusal.unavailable")),
    );
  }
  return { element, close: () => leaving.abort() };
}
