import "./styles.js";
import { withFacesFor } from "../cards/names.js";
import { describeHouseRules } from "../lobby/house-rules.js";
import { loadAccount, loadGame } from "../net/api.js";
import { el, icon, renderIfChanged } from "../site/dom.js";
import { download } from "../site/download.js";
import { asyncPage, pageLayout, section, setTitle } from "../site/page-layout.js";
import { nameText } from "../site/players.js";
import { showRefusal } from "../site/refusal.js";
import { loadStyle, pageLink, query, replaceQuery } from "../site/router.js";
import { shareBox } from "../site/sharing.js";
import { gameName, t } from "../site/text.js";
import { loadEvent, loadRound, loadSpreadsheet } from "./api.js";
import { EntryPanel } from "./entry.js";
import { followEvent } from "./feed.js";
import { eventHead } from "./head.js";
import { latestAnnouncement, logList } from "./log.js";
import { OrganiserPanel } from "./organiser.js";
import { projector } from "./projector.js";
import { roundDeals, roundTables } from "./round.js";
import { standingsTable } from "./standings.js";
import { eventName, showProgress } from "./wording.js";

/** @typedef {import("../net/context.js").SiteContext} SiteContext */

/** @param {SiteContext} site @param {AbortSignal} signal @param {string} id */
export function page(site, signal, id) {
  async function build() {
    const event = await loadEvent(id);
    const projected = query("view") === "projector";
    // The standings outlive the game, which its operator may have removed.
    const [game, account] = await Promise.all([
      site.games.some((each) => each.id === event.game) ? loadGame(event.game) : null,
      site.session.player?.account ? loadAccount() : null,
      projected && loadStyle("projector"),
    ]);
    if (signal.aborted) return el("div");
    setTitle(eventName(site.games, event));
    if (projected) return projector(site, signal, event);
    const runsIt = account?.moderator || site.session.player?.id === event.organiser.id;
    return eventPage(site, signal, event, game, runsIt);
  }
  return asyncPage(build());
}

/**
 * @param {SiteContext} site @param {AbortSignal} signal @param {ClubEvent} first
 * @param {Game | null} game @param {boolean} runsIt
 */
function eventPage(site, signal, first, game, runsIt) {
  const { session, games } = site;
  const { tournament } = first;
  let event = first;
  // 0 stands for the standings.
  let shownRound = Math.min(
    event.round,
    Math.max(0, Number.parseInt(query("round") ?? "", 10) || 0),
  );
  /** @type {import("./organiser.js").Send} */
  const send = (type, fields) => session.connection.request(type, { tournament, ...fields });
  const entry = new EntryPanel(session, (type, fields) => send(type, fields).catch(showRefusal));
  const organiser = runsIt ? new OrganiserPanel(send, () => event) : null;
  const progress = el("p", { class: "progress", role: "timer" });
  const drawProgress = showProgress(progress, () => event, session.connection, signal);
  const announcement = el("div", { role: "status" });
  const tabs = el("nav", { class: "tabs", "aria-label": t("event.rounds") });
  const [results, about] = [el("div", { class: "event-results" }), el("div")];

  /** @param {number} round */
  function tab(round) {
    /** @param {Event} click */
    const onclick = (click) => {
      click.preventDefault();
      shownRound = round;
      replaceQuery(round ? { round: String(round) } : {});
      for (const link of tabs.children) link.ariaCurrent = link === click.target ? "page" : null;
      drawResults();
    };
    const current = round === shownRound ? "page" : null;
    const label = round ? t("event.round", { round }) : t("event.standings");
    const href = `e/${tournament}?round=${round}`;
    return el("a", { href, onclick, "aria-current": current }, label);
  }

  async function drawResults() {
    const [player, number, { revision }] = [session.player?.id, shownRound, event];
    if (!number) {
      const title = event.round
        ? t("event.standings")
        : t("event.entrants", { count: event.entrants });
      renderIfChanged(results, [revision, player], () => [
        section(title, standingsTable(event, player)),
      ]);
      return;
    }
    const round = await loadRound(tournament, number).catch(showRefusal);
    if (!round || number !== shownRound || revision !== event.revision) return;
    const correct = organiser && ((/** @type {EventTable} */ it) => organiser.openCorrection(it));
    const secret = round.withheld && el("p", { class: "hint" }, t("event.withheld"));
    renderIfChanged(results, round, () => [
      section(t("event.round", { round: number }), secret, roundTables(round, player, correct)),
      ...(game ? roundDeals(round, event.sides, withFacesFor(game, event.options), player) : []),
    ]);
  }

  function draw() {
    drawProgress();
    entry.draw(event);
    organiser?.draw();
    renderIfChanged(announcement, event.log.length, () => [latestAnnouncement(event.log)]);
    tabs.hidden = !event.round;
    renderIfChanged(tabs, event.round, () => [...Array(event.round + 1).keys()].map(tab));
    renderIfChanged(about, [event.log, event.status, event.organiser, event.rounds], () => [
      event.log.length > 0 && section(t("event.log"), logList(event.log)),
      details(site, event, game),
    ]);
    drawResults();
  }

  followEvent(session.connection, first, signal, (latest) => {
    event = latest;
    draw();
  });
  draw();
  return pageLayout(
    "event-page",
    eventHead(games, event.game, eventName(games, event), progress),
    announcement,
    el("div", { class: "event-actions" }, entry.element, organiser?.element),
    el("div", { class: "event-main" }, tabs, results),
    el("div", { class: "event-about" }, about),
  );
}

/**
 * Builds the event's terms, its link and its export.
 * @param {SiteContext} site @param {ClubEvent} event @param {Game | null} game
 */
function details({ about, games }, event, game) {
  const path = `e/${event.tournament}`;
  const terms = [
    t("event.game_for", { game: gameName(games, event.game), count: event.seats }),
    event.sides[0].length > 1 && t("event.in_pairs"),
    t("event.rounds_of", { count: event.rounds, minutes: event.round_minutes }),
    event.deals && t("event.deals_each", { count: event.deals }),
    t(event.duplicate ? "event.duplicate.more" : "event.scoring"),
    game && describeHouseRules(game, event.seats, event.options),
    t("event.ties"),
    t("event.organised_by", { name: nameText(event.organiser) }),
  ];
  const save = () =>
    loadSpreadsheet(event.tournament).then(
      (file) => download(`${eventName(games, event)}.csv`, file),
      showRefusal,
    );
  return section(
    t("event.about"),
    el("ul", { class: "event-terms" }, ...terms.map((term) => (term ? el("li", {}, term) : null))),
    event.status !== "finished" && shareBox(about, path),
    el(
      "div",
      { class: "event-controls" },
      pageLink(`${path}?view=projector`, { class: "button" }, t("event.projector")),
      event.status !== "open" && el("button", { onclick: save }, icon("download"), t("event.csv")),
    ),
  );
}
