import { showRefusal } from "../net/refusal.js";
import { el, icon } from "../site/dom.js";
import { announce } from "../site/notices.js";
import { gameName, t } from "../site/text.js";
import { duration } from "../site/times.js";
import { Choices } from "./choices.js";

const BOT_OFFER_SECONDS = 15;

/** The player's place in a queue. @param {import("../main.js").Site} site @param {AbortSignal} signal */
export function ticket({ games, session, matchmaker }, signal) {
  const status = el("p", { role: "status" });
  const waited = el("span", { class: "waited", role: "timer" });
  const offer = el("button", { class: "offer", onclick: withBots }, icon("bot"), t("bot_instead"));
  const cancel = () => matchmaker.unqueue().catch(showRefusal);
  const ways = el("div", { class: "pair" }, offer, el("button", { onclick: cancel }, t("cancel")));
  const element = el("div", { class: "ticket" }, status, waited, ways);

  function withBots() {
    const held = matchmaker.standing.ticket;
    const game = games.find(({ id }) => id === held?.game);
    if (!held || !game) return;
    matchmaker.create(new Choices(game).table(held.seats - 1, held.seats)).catch(showRefusal);
  }

  function draw() {
    const held = matchmaker.standing.ticket;
    element.hidden = !held;
    if (!held) return;
    const { game, seats, since } = held;
    const queue = matchmaker.listing.queues.find((it) => it.game === game && it.seats === seats);
    const count = Math.max(1, seats - (queue?.waiting ?? 1));
    const words = t("searching", { game: gameName(games, game), count });
    if (status.textContent !== words) status.textContent = words;
    const seconds = Math.max(0, session.link.now() - since) / 1000;
    waited.textContent = duration(seconds);
    if (offer.hidden && seconds >= BOT_OFFER_SECONDS) announce(t("bot_offered"));
    offer.hidden = seconds < BOT_OFFER_SECONDS;
  }

  draw();
  matchmaker.addEventListener("change", draw, { signal });
  const timer = setInterval(draw, 500);
  signal.addEventListener("abort", () => clearInterval(timer));
  return element;
}
