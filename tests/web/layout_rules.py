"""The rules that every table obeys, checked against the page as it is really drawn."""

FAULTS = """() => {
  const area = document.querySelector(".play-area");
  const all = (selector) => [...area.querySelectorAll(selector)].filter((it) => it.offsetWidth);
  const box = (it) => it.getBoundingClientRect();
  const name = (it) =>
    `${it.closest("[data-pile]")?.dataset.pile ?? it.className} ${it.dataset.card ?? it.innerText}`
      .replace(/\\s+/g, " ").slice(0, 40);
  const faults = [];
  const root = document.documentElement;
  if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) faults.push("it scrolls");

  const cards = all("[data-pile] .card");
  const parts = all(
    ".nameplate, .info, .badge, button.last-show, .sort, .ticker, .prompt > *, .bar-box > *, " +
      ".panel-box, .board-box > *, .group-labels > * > :not(:empty), .pile > .caption",
  ).filter((it) => it.offsetHeight);
  const whole = box(area);
  for (const part of [...cards, ...parts]) {
    const { left, top, right, bottom } = box(part);
    const inside = [left - whole.left, top - whole.top, whole.right - right, whole.bottom - bottom];
    if (Math.min(...inside) < -0.5) faults.push(`${name(part)} is clipped`);
  }

  // A seat's face-down cards are tucked behind its nameplate on purpose.
  const solid = [...parts, ...cards.filter((it) => !it.closest(".closed"))];
  const boxes = solid.map(box);
  solid.forEach((one, index) => {
    solid.slice(0, index).forEach((other, at) => {
      const [a, b] = [boxes[index], boxes[at]];
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      const together = one.matches(".card") && one.parentNode === other.parentNode;
      if (across > 1 && down > 1 && !together) faults.push(`${name(one)} covers ${name(other)}`);
    });
  });

  for (const card of cards) {
    const buried = card.closest(".stack") && card.nextSibling;
    if (card.closest(".closed") || buried || !card.matches("[data-card], .playable")) continue;
    const [width, { x, y, width: across, height: down }] = [card.offsetWidth, box(card)];
    if (width < 26) faults.push(`${name(card)} is ${width} px wide`);
    const turn = (Number.parseFloat(card.style.rotate) * Math.PI) / 180;
    // These are the rank and the suit, in card widths from the card's centre.
    for (const [dx, dy] of [[-0.28, -0.52], [-0.28, -0.2]]) {
      const top = document.elementFromPoint(
        x + across / 2 + width * (dx * Math.cos(turn) - dy * Math.sin(turn)),
        y + down / 2 + width * (dx * Math.sin(turn) + dy * Math.cos(turn)),
      );
      if (!card.contains(top)) faults.push(`${name(card)} cannot be read`);
    }
  }

  for (const plate of all(".nameplate")) {
    const [who, clock] = [plate.querySelector("bdi"), plate.querySelector(".clock")];
    if (who.clientWidth < Math.min(who.scrollWidth, 64)) faults.push(`${who.innerText} is cut`);
    for (const part of [clock, plate.querySelector(".score")]) {
      if (box(part).right > box(plate).right) faults.push(`${name(part)} is cut`);
    }
  }
  for (const part of all(".panel-box, .prompt")) {
    if (part.scrollWidth > part.clientWidth + 1) faults.push(`${part.className} is too wide`);
  }
  return faults;
}"""


async def layout_faults(user):
    """Return what is clipped, covered or too small to read on the table that a page shows."""
    return await user.page.evaluate(FAULTS)
