import { showRefusal } from "../net/refusal.js";
import { el, fill, refill } from "../site/dom.js";
import { frame } from "../site/frame.js";
import { pageLink } from "../site/router.js";
import { recall, remember } from "../site/storage.js";
import { duration, gameText, t } from "../site/text.js";
import { emblem } from "./emblem.js";
import { NameField } from "./name-field.js";
import { Setup } from "./setup.js";

/** @param {import("../main.js").Site} site @returns {Page} */
export function lobbyPage({ games, session, matchmaker }) {
  document.title = "Parlour";
  const name = new NameField(session);
  const panel = el("div", { class: "panel" });
  const ticket = el("div", { class: "ticket" });
  const tables = el("div", { class: "my-tables" });
  const waited = el("span", { class: "waited", role: "timer" });
  let game = games.find(({ id }) => id === recall("game", "")) ?? games[0];
  /** @type {Setup} */
  let setup;

  /** @param {number} bots */
  const create = (bots) => name.signedIn(() => matchmaker.create(setup.table(bots)));
  const start = { bots: () => create(setup.seats - 1), friends: () => create(0) };

  /** @param {Game} chosen */
  function choose(chosen) {
    game = chosen;
    remember("game", game.id);
    setup = new Setup(game, start);
    fill(panel, setup.element);
  }

  /** @param {Game} each */
  function tile(each) {
    const onchange = () => choose(each);
    const least = Math.min(...each.seats);
    const most = Math.max(...each.seats);
    const seats = least === most ? least : `${least}–${most}`;
    return el(
      "label",
      { class: "game" },
      el("input", {
        type: "radio",
        name: "game",
        value: each.id,
        checked: each === game,
        onchange,
      }),
      emblem(each, games),
      el("strong", {}, gameText(each, each.name)),
      el("small", {}, t("seat_range", { seats, count: most })),
    );
  }

  /** @param {string} id */
  function nameOf(id) {
    const found = games.find((each) => each.id === id);
    return found ? gameText(found, found.name) : id;
  }

  /** @param {NonNullable<Standing["ticket"]>} held */
  function search({ game: id, seats }) {
    const withBots = () => {
      const queuedFor = new Setup(games.find((each) => each.id === id) ?? game, start);
      matchmaker.create(queuedFor.table(seats - 1, seats)).catch(showRefusal);
    };
    return [
      el("p", { role: "status" }, t("searching", { game: nameOf(id), count: seats - 1 })),
      waited,
      el("button", { onclick: withBots }, t("bot_instead")),
      el("button", { onclick: () => matchmaker.unqueue().catch(showRefusal) }, t("cancel")),
    ];
  }

  /** @param {Standing["tables"][number]} seated */
  function tableLink({ table, game: id, status }) {
    const state = el("span", {}, t(status === "open" ? "table.open" : "table.resume"));
    return pageLink(`t/${table}`, { class: "button" }, el("strong", {}, nameOf(id)), state);
  }

  function drawStanding() {
    const { ticket: held, tables: seated } = matchmaker.standing;
    refill(ticket, held, () => (held ? search(held) : []));
    refill(tables, seated, () =>
      seated.length ? [el("h2", {}, t("your_tables")), ...seated.map(tableLink)] : [],
    );
    if (held) waited.textContent = duration(Math.max(0, session.link.now() - held.since) / 1000);
  }

  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    name.signedIn(() => matchmaker.queue(game.id, setup.seats));
  };
  const list = { class: "games", role: "radiogroup", "aria-label": t("game") };
  const form = el("form", { onsubmit }, name.element, el("div", list, ...games.map(tile)), panel);
  if (game) choose(game);
  drawStanding();
  matchmaker.addEventListener("change", drawStanding);
  const timer = setInterval(drawStanding, 1000);

  return {
    element: frame(
      "lobby",
      el("div", { class: "welcome" }, el("h1", {}, t("welcome")), el("p", {}, t("welcome.more"))),
      tables,
      game ? form : el("p", {}, t("no_games")),
      ticket,
    ),
    close() {
      clearInterval(timer);
      matchmaker.removeEventListener("change", drawStanding);
    },
  };
}
