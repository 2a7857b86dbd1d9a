"""A person at a browser, who knows no game and does whatever the page offers."""

import asyncio
import contextlib
import json
import os
import shutil

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright, expect

# Not localhost, so the browser withholds all that it keeps for secure origins.
HOST = "parlour.test"
SIZES = {"small": (360, 640), "phone": (390, 844), "sideways": (844, 390), "desktop": (1280, 800)}
PATIENCE_MS = 20_000

WHAT_NEXT = """() => {
  const has = (selector) => document.querySelector(selector);
  if (has("dialog.result[open]")) return "over";
  if (has("dialog.spotlight[open]")) return "spotlight";
  if (!has(".my-turn")) return null;
  if (has(".split")) return "split";
  if (has(".action-panel button")) return "panel";
  if (has(".hand .playable")) return has(".prompt .primary") ? "cards" : "card";
  return has(".letters [aria-disabled=false]") ? "cell" : "bar";
}"""

OVERFLOWING = """() => {
  const root = document.documentElement;
  const faults = root.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  if (!document.querySelector(".felt")) return faults;
  if (root.scrollHeight > innerHeight) faults.push("the page scrolls");
  const parts = ".felt :is(.plate, .badge, .info, .zone, .hand .card, .grid, button, .prompt-text)";
  for (const part of document.querySelectorAll(`${parts}, dialog`)) {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) {
      faults.push(`${part.className} ${part.textContent} is off the screen`);
    }
  }
  const panel = document.querySelector(".action-panel");
  if (panel.scrollHeight > panel.clientHeight + 1) faults.push("the controls scroll");
  return faults;
}"""

AT_REST = "() => document.getAnimations().length === 0"

expect.set_options(timeout=PATIENCE_MS)


@contextlib.asynccontextmanager
async def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    assert program, "Chromium is not on PATH: install it, or name it in the variable CHROMIUM"
    arguments = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=arguments)
        yield browser
        await browser.close()


class Visitor:
    """Presses things with a mouse, or by touch. `complaints` is what the console was told."""

    def __init__(self, page, port, touch=False):
        self.page = page
        self.url = f"http://{HOST}:{port}/"
        self.touch = touch
        self.complaints = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", self._note)

    @classmethod
    async def arrive(cls, browser, port, size="desktop", touch=False, **context):
        width, height = SIZES[size]
        context = {"reduced_motion": "reduce", "locale": "en-GB", **context}
        viewport = {"width": width, "height": height}
        opened = await browser.new_context(viewport=viewport, has_touch=touch, **context)
        return cls(await opened.new_page(), port, touch)

    def _note(self, message):
        if message.type in ("error", "warning"):
            self.complaints.append(message.text)

    def __call__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    @property
    def table(self):
        return self.page.url.rpartition("/t/")[2]

    async def press(self, target, **where):
        await (target.tap(**where) if self.touch else target.click(**where))

    async def press_card(self, card):
        # Only a card's corner is sure not to lie under its neighbour.
        await self.press(card, position={"x": 12, "y": 22})

    async def hand(self):
        return await self(".hand .card").evaluate_all("all => all.map((it) => it.dataset.card)")

    async def open_lobby(self, name, game="pisti"):
        await self.page.goto(self.url)
        await self(".name-field input").fill(name)
        await self(f"[name=game][value={game}]").check()

    async def sit_as(self, client, table, showing=".felt"):
        """Open a table as the player that a Python client has signed in."""
        stored = {"parlour.token": client.token, "parlour.name": client.player["name"]}
        pairs = json.dumps([[name, json.dumps(value)] for name, value in stored.items()])
        await self.page.add_init_script(f"for (const it of {pairs}) localStorage.setItem(...it)")
        await self.page.goto(f"{self.url}t/{table}")
        await expect(self(showing)).to_be_visible()

    async def resize(self, size):
        width, height = SIZES[size]
        await self.page.set_viewport_size({"width": width, "height": height})
        await self.settle()

    async def settle(self):
        for _ in range(3):
            await self.page.evaluate("new Promise(requestAnimationFrame)")
        await self.until(AT_REST)

    async def until(self, function):
        """Playwright's own polling evaluates strings, which the site's policy forbids."""
        watch = f"""async () => {{
          let found;
          while (!(found = ({function})())) await new Promise(requestAnimationFrame);
          return found;
        }}"""
        return await asyncio.wait_for(self.page.evaluate(watch), PATIENCE_MS / 1000)

    async def overflowing(self):
        return await self.page.evaluate(OVERFLOWING)

    async def what_next(self):
        return await self.until(WHAT_NEXT)

    async def step(self):
        """Do the next thing that the page asks for, and say what kind of thing it was."""
        kind = await self.what_next()
        if kind != "over":
            await getattr(self, f"do_{kind}")()
        return kind

    async def play_out(self):
        """Returns the kinds of thing that were done."""
        kinds = set()
        while (kind := await self.step()) != "over":
            kinds.add(kind)
        return kinds

    async def play_until(self, wanted):
        while (kind := await self.what_next()) != wanted:
            assert kind != "over", f"the game ended before any {wanted}"
            await self.step()

    async def do_spotlight(self):
        await self.press(self("dialog .primary"))

    async def do_split(self):
        for number, share in zip(await self(".split [type=number]").all(), (34, 33), strict=False):
            await number.fill(str(share))
        # More than is left, which the form cuts down to size.
        await self(".split [type=number]").last.fill("99")
        await self.press(self(".prompt .primary"))

    async def do_panel(self):
        await self.press(self(".action-panel button").last)

    async def do_bar(self):
        await self.press(self(".prompt button").first)

    async def do_card(self):
        await self.press_card(self(".hand .playable").last)

    async def do_cards(self):
        ready = self(".prompt .primary[aria-disabled=false]")
        while not await ready.count():
            await self.press_card(self(".hand .playable[aria-pressed=false]").last)
        await self.press(ready.last)

    async def do_cell(self):
        taken = await self(".cell.taken").count()
        await self.press(self(".cell:not(.taken)").first)
        await self.press(self(f".letters [value={'ate'[taken % 3]}]"))


async def violations(visitor):
    """What axe finds wrong with the page as it stands."""
    await visitor.settle()
    found = (await Axe().run(visitor.page)).response["violations"]
    return [(each["id"], node["html"][:200]) for each in found for node in each["nodes"]]
