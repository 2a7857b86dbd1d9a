import { el } from "../site/dom.js";
import { shrinkText } from "../site/shrink-text.js";

/**
 * Builds the bar over a table or a replay. Its title has two lines of what the buttons leave.
 * @param {HTMLElement} back @param {string} title @param {import("../site/dom.js").Child[]} buttons
 */
export function tableBar(back, title, ...buttons) {
  const heading = el("h1", {}, title);
  // Letters may stand a little out of their line, which is not a third line.
  const fits = () =>
    heading.scrollWidth <= heading.clientWidth && heading.scrollHeight <= heading.clientHeight + 4;
  const fit = () => shrinkText(heading, fits);
  // Wait a frame, because fitting the title changes the height of what is observed.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(heading);
  return el("header", { class: "table-bar" }, back, heading, ...buttons);
}
