"""A person at a browser, who knows no game and does whatever the page offers."""

import asyncio
import contextlib
import json
import os
import shutil

from axe_playwright_python.base import AXE_SCRIPT
from playwright.async_api import async_playwright, expect

# Not localhost, so the browser withholds all that it keeps for secure origins.
HOST = "parlour.test"
SIZES = {"small": (360, 640), "phone": (390, 844), "sideways": (844, 390), "desktop": (1280, 800)}
PATIENCE_MS = 20_000
# An emulated GPU, and an address bar for each new window, cost more than the pages do.
LEAN = (
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "HttpsUpgrades,PaintHolding,Translate,MediaRouter,OptimizationHints",
)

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
  for (const part of document.querySelectorAll(".panel, .dialog-body")) {
    if (part.scrollWidth > part.clientWidth + 1) faults.push(`${part.className} is too full`);
  }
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

VIOLATIONS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html}`));
}"""

# Only a card's corner is sure not to lie under its neighbour.
WHERE_TO_PRESS = """([selector, place]) => {
  const target = [...document.querySelectorAll(selector)].at(place);
  if (!target || target.getAnimations().length) return null;
  target.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = target.getBoundingClientRect();
  const point = target.matches(".card") ? [x + 12, y + 22] : [x + width / 2, y + height / 2];
  return target.contains(document.elementFromPoint(...point)) && point;
}"""

AT_REST = "() => document.getAnimations().length === 0"

expect.set_options(timeout=PATIENCE_MS)


@contextlib.asynccontextmanager
async def chromium():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    assert program, "Chromium is not on PATH: install it, or name it in the variable CHROMIUM"
    arguments = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", *LEAN]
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

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    @property
    def table(self):
        return self.page.url.rpartition("/t/")[2]

    async def press(self, selector, place=0):
        """Once it is still and uncovered. Over a whole game, far cheaper than a locator's click."""
        point = await self.until(WHERE_TO_PRESS, [selector, place])
        await (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*point)

    async def hand(self):
        return await self(".hand .card").evaluate_all("all => all.map((it) => it.dataset.card)")

    async def open_lobby(self, name, game="pisti"):
        await self.page.goto(self.url)
        await self(".name-field input").fill(name)
        await self(f"[name=game][value={game}]").check()

    async def open_lobby_as(self, client):
        await self._open_as(client, "")
        await expect(self(".games")).to_be_visible()

    async def sit_as(self, client, table, showing=".felt"):
        await self._open_as(client, f"t/{table}")
        await expect(self(showing)).to_be_visible()

    async def _open_as(self, client, path):
        """As the player that a Python client has signed in."""
        stored = {"token": client.token, "name": client.player["name"], "player": client.player}
        pairs = [[f"parlour.{name}", json.dumps(value)] for name, value in stored.items()]
        await self._leave_the_app()
        await self.page.evaluate("(all) => all.map((it) => localStorage.setItem(...it))", pairs)
        await self.page.goto(self.url + path)

    async def _leave_the_app(self):
        """For a page that shares its storage and runs nothing."""
        if self.page.url != f"{self.url}healthz":
            await self.page.goto(f"{self.url}healthz")

    async def start_afresh(self):
        await self._leave_the_app()
        await self.page.evaluate("localStorage.clear()")
        await self.page.emulate_media(color_scheme="light")

    async def go(self, path):
        """To another address, without loading the page again."""
        move = "(to) => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')) }"
        await self.page.evaluate(move, self.url + path)

    async def submit(self, button, **fields):
        for name, value in fields.items():
            await self(f"[name={name}]").fill(value)
        await self.button(button).click()

    async def sign_in(self, username, password):
        """From the account page."""
        await self.page.get_by_role("radio", name="Sign in").check()
        await self.submit("Sign in", username=username, password=password)
        await expect(self.link("Account")).to_be_visible()
        await expect(self(".entrance")).to_be_hidden()

    async def say(self, words):
        await self(".chat input").fill(words)
        await self(".chat input").press("Enter")

    async def resize(self, size):
        width, height = SIZES[size]
        await self.page.set_viewport_size({"width": width, "height": height})
        await self.settle()

    async def settle(self):
        await self.page.evaluate(
            "async () => { for (const _ of Array(3)) await new Promise(requestAnimationFrame) }"
        )
        await self.until(AT_REST)

    async def until(self, function, argument=None):
        """Playwright's own polling evaluates strings, which the site's policy forbids."""
        watch = f"""async (argument) => {{
          let found;
          while (!(found = ({function})(argument))) await new Promise(requestAnimationFrame);
          return found;
        }}"""
        return await asyncio.wait_for(self.page.evaluate(watch, argument), PATIENCE_MS / 1000)

    async def overflowing(self):
        return await self.page.evaluate(OVERFLOWING)

    async def violations(self):
        """What axe finds wrong with the page as it stands."""
        await self.settle()
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE_SCRIPT)
        return await self.page.evaluate(VIOLATIONS)

    async def faults_at_every_size(self):
        """What overflows, and what axe finds at the narrowest and the widest, in a theme each."""
        faults, audits = [], {"small": "dark", "desktop": "light"}
        for size in SIZES:
            await self.resize(size)
            faults += [(size, it) for it in await self.overflowing()]
            if size in audits:
                await self.page.emulate_media(color_scheme=audits[size])
                faults += [(size, it) for it in await self.violations()]
        return faults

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
        await self.press("dialog .primary")

    async def do_split(self):
        for number, share in zip(await self(".split [type=number]").all(), (34, 33), strict=False):
            await number.fill(str(share))
        # More than is left, which the form cuts down to size.
        await self(".split [type=number]").last.fill("99")
        await self.press(".prompt .primary")

    async def do_panel(self):
        await self.press(".action-panel button", -1)

    async def do_bar(self):
        await self.press(".prompt button")

    async def do_card(self):
        await self.press(".hand .playable", -1)

    async def do_cards(self):
        ready = ".prompt .primary[aria-disabled=false]"
        while not await self(ready).count():
            await self.press(".hand .playable[aria-pressed=false]", -1)
        await self.press(ready, -1)

    async def do_cell(self):
        taken = await self(".cell.taken").count()
        await self.press(".cell:not(.taken)")
        await self.press(f".letters [value={'ate'[taken % 3]}]")
