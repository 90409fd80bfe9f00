#!/usr/bin/env python3
"""Checks the built page in headless Chromium against the native program.

Usage: check.py SISTERS [FOLDER [SCREENSHOT]]

SISTERS is the native binary, and FOLDER what build.sh made. Chromium is taken from $CHROMIUM or
the PATH. For several games the page must draw, give the native hash and log no error. A save made
in the page must open natively, and one dropped on the page must open there. An edit that is made
with a finger must survive a reload, and come out in the download.
"""

import base64
import functools
import http.server
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

PATIENCE: float = 90.0
GAMES: list[tuple[dict[str, str], int]] = [
    ({"scene": "hacker"}, 300),
    ({"scenario": "crowd", "agents": "2000"}, 30),
    ({"scenario": "house", "seed": "7"}, 2000),
]


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


class Browser:
    """One tab of Chromium, driven by the DevTools protocol over a pair of pipes."""

    def __init__(self, profile: str) -> None:
        names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
        program = next(filter(None, map(shutil.which, names)), None)
        if program is None:
            sys.exit("error: Chromium is not on the PATH, and $CHROMIUM does not name it")
        flags = """--headless --remote-debugging-pipe --window-size=1600,1040 --no-first-run
            --use-angle=swiftshader --enable-unsafe-swiftshader --disable-quic --disable-sync
            --disable-background-networking --disable-component-update""".split()
        flags += [f"--user-data-dir={profile}"] + ["--no-sandbox"] * (os.geteuid() == 0)
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", program, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self.unread: bytes = b""
        self.calls: int = 0
        self.errors: list[str] = []
        self.tab: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.tab = self.call("Target.attachToTarget", **target, flatten=True)
        self.call("Runtime.enable")
        self.call("Log.enable")

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.tab}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while True:
            while b"\0" not in self.unread:
                is_ready = select.select([self.process.stdout], [], [], PATIENCE)[0]
                more = self.process.stdout.read(1 << 20) if is_ready else b""
                if not more:
                    sys.exit(f"error: Chromium did not answer {method}")
                self.unread += more
            text, self.unread = self.unread.split(b"\0", 1)
            message = json.loads(text)
            if message.get("id") == self.calls:
                return message["result"]
            event = message.get("params", {})
            level = event.get("entry", {}).get("level") or event.get("type")
            if level == "error" or "exceptionDetails" in event:
                self.errors.append(json.dumps(event)[:600])

    def value(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, awaitPromise=True)
        return answer["result"].get("value")

    def frames(self) -> None:
        for _ in range(4):
            self.value("new Promise(requestAnimationFrame)")

    def press(self, key: str, code: str, modifiers: int = 0) -> None:
        for kind in ["rawKeyDown", "keyUp"]:
            self.call("Input.dispatchKeyEvent", type=kind, key=key, code=code, modifiers=modifiers)
        self.frames()

    def tap(self, x: int, y: int) -> None:
        for kind, points in [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])]:
            self.call("Input.dispatchTouchEvent", type=kind, touchPoints=points)
        self.frames()

    def wait(self, what: str, look: Callable[[], Any]) -> Any:
        deadline = time.monotonic() + PATIENCE
        while not (found := look()):
            if self.errors or time.monotonic() > deadline:
                sys.exit("\n".join([f"error: no {what}", *self.errors]))
            time.sleep(0.1)
        return found

    def save(self, folder: Path, pattern: str = "*.json") -> Path:
        self.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
        self.press("s", "KeyS", modifiers=2)
        self.frames()
        self.press("Enter", "Enter")
        return self.wait("download", lambda: next(folder.glob(pattern), None))


def expect(is_so: bool, complaint: str) -> None:
    if not is_so:
        sys.exit(f"error: {complaint}")


def check(browser: Browser, address: str, sisters: str, scratch: Path) -> None:
    def native(*flags: str) -> str:
        return json.loads(subprocess.check_output([sisters, "run", "--json", *flags]))["hash"]

    for game, ticks in GAMES:
        query = "".join(f"{key}={value}&" for key, value in game.items()) + f"at={ticks}"
        browser.call("Page.navigate", url=f"{address}/?{query}")
        state = f"location.search.startsWith('?{query}') && document.body?.dataset"
        found = browser.wait("game", lambda: browser.value(f"({state})?.ready || ({state})?.error"))
        wanted = native(f"--ticks={ticks}", *(f"--{key}={value}" for key, value in game.items()))
        expect(found == f"{ticks} {wanted} {wanted}", f"{query} gives {found}, not {wanted}")
        browser.frames()
        print(f"{query}: {wanted} on both sides, as natively")

    picture = base64.b64decode(browser.call("Page.captureScreenshot")["data"])
    if len(sys.argv) > 3:
        Path(sys.argv[3]).write_bytes(picture)
    # A blank page packs into a few kilobytes.
    expect(len(picture) > 50_000, "the page draws next to nothing")

    browser.press("f", "KeyF")
    saved = browser.save(scratch / "made")
    expect('"press": "f"' in saved.read_text(encoding="utf-8"), "the key F is not in the save")
    expect(native("--ticks=0", f"--load={saved}") == wanted, "the page's save has another hash")

    wanted = native("--seed=3", "--ticks=200", f"--save={scratch / 'native.json'}")
    text = json.dumps((scratch / "native.json").read_text(encoding="utf-8"))
    files = f"[new File([{text}], 'native.json')]"
    browser.value(f"window.ondrop({{preventDefault() {{}}, dataTransfer: {{files: {files}}}}})")
    browser.frames()
    again = browser.save(scratch / "again")
    expect(native("--ticks=0", f"--load={again}") == wanted, "a dropped save did not open")
    print("saves go both ways")


def check_editor(browser: Browser, address: str, scratch: Path) -> None:
    def visit(query: str) -> None:
        browser.value("delete document.body.dataset.ready")
        # Or the browser would wait for an answer to its question.
        browser.value("isUnsaved = false")
        browser.call("Page.navigate", url=f"{address}/{query}")
        browser.wait("page", lambda: browser.value("document.body?.dataset.ready"))
        browser.frames()

    browser.call("Emulation.setDeviceMetricsOverride", width=1280, height=720, deviceScaleFactor=1, mobile=False)
    browser.call("Emulation.setTouchEmulationEnabled", enabled=True)
    visit("?lang=en")
    # Edit on the right side, Aya, and the first entry of the palette.
    for x, y in [(1006, 57), (350, 92), (40, 180)]:
        browser.tap(x, y)
    browser.wait("draft", lambda: browser.value("localStorage.length"))
    expect(browser.value("isUnsaved"), "the page would be left without a question")
    visit(browser.value("location.search"))
    saved = browser.save(scratch / "brain", "*.xml").read_text(encoding="utf-8")
    expect('<During if="true">' in saved and "<Investigate/>" in saved, f"the edit is not in {saved}")
    print("an edit by touch survives a reload, and is downloaded")


def main() -> None:
    expect(len(sys.argv) > 1, str(__doc__))
    usual = Path(__file__).resolve().parents[3] / "target" / "web"
    folder = Path(sys.argv[2]) if len(sys.argv) > 2 else usual
    expect((folder / "sisters.wasm").exists(), f"there is no page in {folder}: run build.sh")
    handler = functools.partial(Quiet, directory=str(folder))
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        browser = Browser(f"{scratch}/profile")
        try:
            address = f"http://127.0.0.1:{server.server_port}"
            check(browser, address, sys.argv[1], Path(scratch))
            check_editor(browser, address, Path(scratch))
            expect(not browser.errors, "\n".join(["the console has errors", *browser.errors]))
        finally:
            browser.process.terminate()
            browser.process.wait()


if __name__ == "__main__":
    main()
