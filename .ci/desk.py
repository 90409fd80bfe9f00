"""Driving a real window under Xvfb. Needs xvfb, xauth, xdotool and software OpenGL (libgl1-mesa-dri)."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import TracebackType

PATIENCE: float = 60.0
INSIDE: str = "SISTERS_ON_XVFB"


def expect(is_so: bool, complaint: str) -> None:
    if not is_so:
        sys.exit(f"error: {complaint}")


def move_to_xvfb() -> None:
    """Starts this script again on a display of its own, unless it is on one."""
    if INSIDE not in os.environ:
        os.environ[INSIDE] = "1"
        xvfb = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24 -noreset"]
        os.execvp(xvfb[0], [*xvfb, sys.executable, *sys.argv])


def xdotool(*words: str) -> str:
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout


class Window:
    """The program with these arguments, for the length of a `with`. It must quit with status 0."""

    def __init__(self, command: list[str], folder: Path) -> None:
        self.process = subprocess.Popen([*command, "--size=1280x720", "--lang=en"], cwd=folder)

    def __enter__(self) -> "Window":
        self.wait("its window opened", lambda: xdotool("search", "--onlyvisible", "--name", "Sisters"))
        # With no window manager, keys go to the window under the pointer.
        xdotool("mousemove", "5", "400")
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        try:
            if error is None:
                self.wait("Q to quit", self._has_quit)
                expect(self.process.returncode == 0, f"it ended with status {self.process.returncode}")
        finally:
            self.process.kill()

    def _has_quit(self) -> bool:
        self.keys("q")
        time.sleep(0.5)
        return self.process.poll() is not None

    def keys(self, *names: str) -> None:
        xdotool("key", "--delay=40", *names)

    def type(self, text: str) -> None:
        xdotool("type", "--delay=20", text)

    def click(self, x: int, y: int) -> None:
        xdotool("mousemove", str(x), str(y), "sleep", "0.3", "click", "1")

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        """It rests at each step, so that a slow display has a frame for it."""
        middle = ((start[0] + end[0]) // 2, (start[1] + end[1]) // 2)
        for (x, y), button in [(start, ["mousedown", "1"]), (middle, []), (end, ["mouseup", "1"])]:
            xdotool("mousemove", str(x), str(y), "sleep", "0.5", *button, "sleep", "0.3")

    def wait(self, what: str, is_done: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not is_done():
            expect(self.process.poll() is None, f"the program ended before {what}")
            expect(time.monotonic() < deadline, f"gave up waiting for {what}")
            time.sleep(0.2)

    def save(self, path: Path) -> None:
        """Saves under the name that the dialog offers."""

        def is_saved() -> bool:
            # The dialog takes a frame to open, and Return does nothing before that or after it.
            self.keys("Return")
            return path.exists()

        self.keys("ctrl+s")
        self.wait("the save", is_saved)
