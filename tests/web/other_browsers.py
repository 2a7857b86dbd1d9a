"""Plays one game on the site and one with the site stopped, in Firefox and in WebKit.

    xvfb-run .venv/bin/python -m tests.web.other_browsers FOLDER_FOR_SCREENSHOTS

It needs Debian's `firefox-esr` and `webkit2gtk-driver`.
"""

import base64
import contextlib
import json
import sys
import tempfile
from itertools import count
from pathlib import Path
from urllib.request import Request, urlopen

from websockets.sync.client import connect

from tests.support.processes import Process, free_port, serve, wait_until
from tests.web.offline_runtime import offline_runtime

PATIENCE_SECONDS = 180
PLAY_ON = """(() => {
  if (document.querySelector("dialog.result")) return true;
  document.querySelector(".hand-result .for-close")?.click();
  [...document.querySelectorAll(".hand .playable")].at(-1)?.click();
  return false;
})()"""


class Firefox:
    """Through WebDriver BiDi, which Firefox speaks by itself."""

    def __init__(self, stack, folder):
        port = free_port()
        command = ["firefox-esr", "--profile", folder, "--remote-debugging-port", port]
        stack.enter_context(Process(command, folder)).expect("WebDriver BiDi listening")
        self._socket = stack.enter_context(connect(f"ws://127.0.0.1:{port}/session", max_size=None))
        self._ids = count()
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        viewport = {"width": 390, "height": 844}
        self._call("browsingContext.setViewport", context=self._tab, viewport=viewport)

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv())
        assert "result" in reply, reply
        return reply["result"]

    def go(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def run(self, script):
        given = {"expression": script, "target": {"context": self._tab}, "awaitPromise": False}
        return self._call("script.evaluate", **given)["result"].get("value")

    def screenshot(self):
        return self._call("browsingContext.captureScreenshot", context=self._tab)["data"]


class WebKit:
    """Through classic WebDriver."""

    def __init__(self, stack, folder):
        port = free_port()
        stack.enter_context(Process(["WebKitWebDriver", f"--port={port}"], folder))
        self._url = f"http://127.0.0.1:{port}/session"

        def open_session():
            with contextlib.suppress(OSError):
                return self._call("", capabilities={})

        self._url += "/" + wait_until(open_session, "WebKit")["sessionId"]
        stack.callback(urlopen, Request(self._url, method="DELETE"))

    def _call(self, path, **body):
        with urlopen(self._url + path, json.dumps(body).encode() if body else None) as reply:
            return json.load(reply)["value"]

    def go(self, url):
        self._call("/url", url=url)

    def run(self, script):
        return self._call("/execute/sync", script=f"return {script}", args=[])

    def screenshot(self):
        return self._call("/screenshot")


def play_in(kind, pictures):
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        browser = kind(stack, folder)

        def picture(name):
            file = pictures / f"{kind.__name__}-{name}.png"
            file.write_bytes(base64.b64decode(browser.screenshot()))

        def until(script):
            try:
                wait_until(lambda: browser.run(script), script, PATIENCE_SECONDS)
            except Exception:
                picture("stuck")
                raise

        def press(selector):
            until(f"!!document.querySelector({selector!r})")
            browser.run(f"document.querySelector({selector!r}).click()")

        def play_out(name):
            until("!!document.querySelector('.hand .playable')")
            picture(name)
            until(PLAY_ON)
            print(kind.__name__, name, browser.run("document.querySelector('dialog h2').innerText"))

        with serve(folder, PARLOUR_BOT_DELAY=0, PARLOUR_OFFLINE_DIR=offline_runtime()) as site:
            browser.go(f"{site.url}/healthz")
            stored = {"name": "Ada", "setup.pisti": {"seats": 2, "options": {"target": 0}}}
            for name, value in stored.items():
                browser.run(f"localStorage.setItem('parlour.{name}', {json.dumps(value)!r})")
            browser.go(site.url)
            press("[data-game=pisti] .play-now")
            play_out("online")
            browser.go(f"{site.url}/offline")
            press(".offline .primary")
            until("!!document.querySelector('.game')")
        browser.go(site.url)
        press("[data-game=pisti] .play-now")
        play_out("offline")


if __name__ == "__main__":
    for each in (Firefox, WebKit):
        play_in(each, Path(sys.argv[1]))
