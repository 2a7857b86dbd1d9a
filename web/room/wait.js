import { showRefusal } from "../net/refusal.js";
import { openDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { go } from "../site/router.js";
import { shareBox } from "../site/sharing.js";
import { t } from "../site/text.js";

/** @typedef {import("../table/scene.js").Scene} Scene */

/** What a table that lacks someone is waiting for. @param {Scene} scene @param {boolean} hosting */
export function describeWait(scene, hosting) {
  const { room, view, invited, free, isChallenge } = scene;
  if (room.paused) return t(`paused.${room.paused}`);
  if (!scene.joinable && !invited.length && view.status !== "open") return t(`room.${view.status}`);
  const name = room.seats.find(({ player }) => player?.id === room.host)?.player?.name;
  if (view.seat !== null && invited.includes(view.seat)) {
    if (!isChallenge) return t("rematch.offered", { name });
    return t(view.prompt ? "challenge.move_to_accept" : "challenge.received", { name });
  }
  if (invited.length) return t("room.unanswered", { who: invited.map((it) => scene.name(it)) });
  if (isChallenge)
    return view.seat === null ? t("challenge.anyone", { name }) : t("challenge.untaken");
  if (free) return t("room.needs", { count: free });
  return hosting ? t("room.ready") : t("room.host_starts", { name });
}

/**
 * The answers to a challenge whose game began before it was accepted.
 * @param {import("../main.js").Site} site @param {string} table @param {Scene} scene
 */
export function challengeButtons({ about, session }, table, { view, invited, free }) {
  if (view.seat === null) return [];
  /** @param {string} type */
  const ask = (type) => session.link.request(type, { table }).catch(showRefusal);
  const leave = async () => (await ask("leave")) && go("");
  const share = () => openDialog(t("invite"), [shareBox(about, `t/${table}`)]);
  const mine = invited.includes(view.seat);
  return [
    mine && !view.prompt && el("button", { onclick: () => ask("join") }, t("accept")),
    free > 0 && el("button", { onclick: share }, t("invite.short")),
    el("button", { onclick: leave }, t(mine ? "decline" : "withdraw")),
  ];
}
