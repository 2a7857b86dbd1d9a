import { lobbyPage } from "./lobby/page.js";
import { loadGames } from "./net/api.js";
import { Matchmaker } from "./net/matchmaker.js";
import { Session } from "./net/session.js";
import { byId, el } from "./site/dom.js";
import { messagePage } from "./site/frame.js";
import { showLinkState } from "./site/notices.js";
import { startRouter } from "./site/router.js";
import { applySettings } from "./site/settings.js";
import { loadLanguage, t } from "./site/text.js";
import { tablePage } from "./table/page.js";

applySettings();
const [games] = await Promise.all([loadGames().catch(() => null), loadLanguage()]);

if (games) {
  const session = new Session();
  const site = { games, session, matchmaker: new Matchmaker(session) };
  session.link.addEventListener("state", () => showLinkState(session.link.trouble));
  session.resume();
  startRouter([
    [/^t\/([^/]+)$/, (id) => tablePage(site, id)],
    [/^/, () => lobbyPage(site)],
  ]);
} else {
  const retry = el("button", { class: "primary", onclick: () => location.reload() }, t("retry"));
  byId("page").append(messagePage(t("refusal.unavailable"), retry));
}

/** @typedef {{games: Game[], session: Session, matchmaker: Matchmaker}} Site */
