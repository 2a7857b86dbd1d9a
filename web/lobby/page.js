import { el, fill } from "../site/dom.js";
import { frame, setTitle } from "../site/frame.js";
import { recall, remember } from "../site/storage.js";
import { gameText, t } from "../site/text.js";
import { openChallenge } from "./challenge.js";
import { Choices } from "./choices.js";
import { emblem } from "./emblem.js";
import { openHosting } from "./hosting.js";
import { inbox } from "./inbox.js";
import { NameField } from "./name-field.js";
import { publicLists } from "./public-lists.js";
import { Setup } from "./setup.js";
import { ticket } from "./ticket.js";

/** @param {import("../main.js").Site} site @param {AbortSignal} signal */
export function page(site, signal) {
  const { games, session, matchmaker } = site;
  setTitle("");
  const name = new NameField(session);
  const panel = el("div", { class: "panel setup-panel" });
  const counts = new Map(games.map(({ id }) => [id, el("span", { class: "pip" })]));
  const first = games.find(({ id }) => id === recall("game", "")) ?? games[0];
  /** @type {Setup | undefined} */
  let setup;

  /** @param {Game} game */
  function choose(game) {
    remember("game", game.id);
    const choices = new Choices(game);
    setup = new Setup(choices, {
      bots: () => name.signedIn(() => matchmaker.create(choices.table(choices.seats - 1))),
      friends: () => name.signedIn(() => openHosting(matchmaker, choices)),
      challenge: () => name.signedIn(() => openChallenge(site, game)),
    });
    fill(panel, setup.element);
    showQueues();
  }

  function showQueues() {
    const { queues } = matchmaker.listing;
    setup?.showQueues(queues);
    for (const [id, pip] of counts) {
      const count = queues.reduce((sum, each) => sum + (each.game === id ? each.waiting : 0), 0);
      pip.textContent = count ? t("queue.count", { count }) : "";
    }
  }

  /** @param {Game} game */
  function tile(game) {
    const radio = { type: "radio", name: "game", value: game.id, checked: game === first };
    const least = Math.min(...game.seats);
    const most = Math.max(...game.seats);
    const seats = least === most ? least : `${least}–${most}`;
    return el(
      "label",
      { class: "game" },
      el("input", { ...radio, onchange: () => choose(game) }),
      emblem(game, games),
      el("strong", {}, gameText(game, game.name)),
      el("small", {}, t("seat_range", { seats, count: most })),
      counts.get(game.id),
    );
  }

  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const choices = setup?.choices;
    if (choices) name.signedIn(() => matchmaker.queue(choices.game.id, choices.seats));
  };
  const list = { class: "games", role: "radiogroup", "aria-label": t("game") };
  const form = el(
    "form",
    { onsubmit },
    name.element,
    el("div", list, ...games.map(tile)),
    panel,
    publicLists(site, signal),
  );
  if (first) choose(first);
  matchmaker.addEventListener("change", showQueues, { signal });
  matchmaker.followListing(signal);

  const member = session.player?.account;
  const greeting = member ? t("welcome.back", { name: session.name }) : t("welcome");
  return frame(
    "lobby",
    el(
      "div",
      { class: "welcome" },
      el("h1", {}, greeting),
      !member && el("p", {}, t("welcome.more")),
    ),
    inbox(site, signal),
    first ? form : el("p", {}, t("no_games")),
    ticket(site, signal),
  );
}
