import { showRefusal } from "../net/refusal.js";
import { openDialog, wayButton } from "../site/dialog.js";
import { switchField } from "../site/fields.js";
import { gameText, t } from "../site/text.js";

/**
 * Ask who may come to a new table, and make it.
 * @param {import("../net/matchmaker.js").Matchmaker} matchmaker
 * @param {import("./choices.js").Choices} choices
 */
export function openHosting(matchmaker, choices) {
  // Two have no seats to arrange.
  let manual = choices.seats > 2;
  /** @param {boolean} listed */
  const create = (listed) => () => {
    dialog.close();
    matchmaker.create({ ...choices.table(0), public: listed, manual }).catch(showRefusal);
  };
  const dialog = openDialog(t("host.title", { game: gameText(choices.game, choices.game.name) }), [
    switchField(t("host.automatic"), !manual, ({ checked }) => {
      manual = !checked;
    }),
    wayButton("link", "host.by_link", create(false)),
    wayButton("globe", "host.public", create(true)),
  ]);
}
