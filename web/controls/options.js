import { el } from "../site/dom.js";

/** @typedef {import("../table/scene.js").Scene} Scene */

// More than these would crowd the bar above the hand, and go in a panel over the table.
const BAR_OPTIONS = 4;

/** @param {Scene} scene @param {Action} action */
export function actionLabel(scene, { label, name }) {
  return label ? scene.plain(label) : name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** @param {Scene} scene @param {OptionAction} action @param {number} place */
function optionLabel(scene, { kind, options, labels }, place) {
  const option = options[place];
  if (labels?.[place]) return labels[place];
  if (kind === "zone") return scene.zoneName(String(option));
  return kind === "seat" ? scene.name(Number(option)) : option;
}

/**
 * Buttons for a choice, a zone or a seat: a row for each group, and the rest for the bar.
 * @param {Scene} scene @param {OptionAction} action @param {Act} act
 */
export function optionButtons(scene, action, act) {
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map();
  action.options.forEach((option, place) => {
    const group = scene.plain(action.groups?.[place] ?? "");
    const label = optionLabel(scene, action, place);
    const spoken = group && `${group} ${scene.spoken(label)}`;
    const attributes = { "aria-label": spoken || null, onclick: () => act(action, option) };
    const button = el("button", attributes, ...scene.rich(label));
    groups.set(group, [...(groups.get(group) ?? []), button]);
  });

  const loose = groups.get("") ?? [];
  const bar = loose.length <= BAR_OPTIONS ? loose : [];
  if (bar.length) groups.delete("");
  const widest = Math.max(...[...groups.values()].map((buttons) => buttons.length));
  const rows = [...groups].map(([heading, buttons]) => {
    const title = heading && el("strong", { "aria-hidden": true }, heading);
    const row = el("div", { class: heading ? "option-row" : "option-heap" }, title, ...buttons);
    // A short row has lost its first options, as in an auction, so the columns stay aligned.
    row.style.setProperty("--columns", String(widest));
    row.style.setProperty("--first", String(widest - buttons.length + 2));
    return row;
  });
  const named = { class: "options", role: "group", "aria-label": actionLabel(scene, action) };
  return { bar, panel: rows.length ? el("div", named, ...rows) : null };
}
