import { loadHistory } from "../net/api.js";
import { showRefusal } from "../net/refusal.js";
import { openDialog, wayButton } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { portrait } from "../site/people.js";
import { gameText, t } from "../site/text.js";
import { Choices } from "./choices.js";
import { emblem } from "./emblem.js";
import { othersIn } from "./entry.js";
import { NameField } from "./name-field.js";
import { PlayerSearch } from "./player-search.js";

/** @typedef {import("../main.js").Site} Site */

const MOST_SUGGESTED = 6;

/**
 * Send a challenge with the options that the player last chose, and go to its table.
 * @param {Site} site @param {Game} game @param {{opponent?: string, public?: boolean}} whom
 */
export function challenge({ matchmaker }, game, whom) {
  const { options } = new Choices(game).table(0, 2);
  return matchmaker.sit("challenge", { game: game.id, options, ...whom }).catch(showRefusal);
}

/** Ask whom to challenge at a game. @param {Site} site @param {Game} game */
export function openChallenge(site, game) {
  const me = site.session.player?.id ?? "";
  /** @param {{opponent?: string, public?: boolean}} whom */
  const send = (whom) => () => {
    dialog.close();
    challenge(site, game, whom);
  };
  const search = new PlayerSearch((player) => {
    const onclick = send({ opponent: player.id });
    return (
      player.id !== me && el("button", { onclick }, portrait(player), el("bdi", {}, player.name))
    );
  });
  const dialog = openDialog(t("challenge.title", { game: gameText(game, game.name) }), [
    el("p", { class: "hint" }, t("challenge.about")),
    search.element,
    wayButton("link", "challenge.by_link", send({ public: false })),
    wayButton("globe", "challenge.open", send({ public: true })),
  ]);
  // A player who was named a moment ago has a record only once the lobby has answered them.
  site.matchmaker
    .refresh()
    .then(() => loadHistory(me))
    .then(
      ({ games }) => {
        const met = games.flatMap(othersIn).filter((player) => player !== null);
        const distinct = new Map(met.map((player) => [player.id, player]));
        search.suggest([...distinct.values()].slice(0, MOST_SUGGESTED));
      },
      // Suggestions are a convenience, so a failure to get them needs no word.
      () => null,
    );
}

/** Ask at which game to challenge a player. @param {Site} site @param {Player} opponent */
export function openChallengeOf(site, opponent) {
  const name = new NameField(site.session);
  /** @param {Game} game */
  const offer = (game) => {
    const onclick = () => name.signedIn(() => challenge(site, game, { opponent: opponent.id }));
    const words = el("strong", {}, gameText(game, game.name));
    return el("button", { class: "way", onclick }, emblem(game, site.games), words);
  };
  openDialog(t("challenge.player", { name: opponent.name }), [
    el("p", { class: "hint" }, t("challenge.about")),
    !site.session.known && name.element,
    ...site.games.filter(({ seats }) => seats.includes(2)).map(offer),
  ]);
}
