#!/usr/bin/env python3
"""Films the editor for its page of the manual. Needs what .ci/desk.py does, and ImageMagick.

Usage: record-editor.py SISTERS GIF
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / ".ci"))
from desk import Window, expect, move_to_xvfb, xdotool  # noqa: E402

# A screenshot has no pointer in it.
POINTER: str = "translate {},{} polygon 0,0 0,19 5,15 8,22 11,21 8,14 14,14"


class Film:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.frames: list[str] = []
        self.pointer: tuple[int, int] = (640, 420)

    def shoot(self, count: int = 1) -> None:
        for _ in range(count):
            time.sleep(0.15)
            self.frames.append(str(self.folder / f"{len(self.frames)}.png"))
            pointer = ["-fill", "white", "-stroke", "black", "-draw", POINTER.format(*self.pointer)]
            subprocess.run(["import", "-window", "root", self.frames[-1]], check=True)
            subprocess.run(["mogrify", *pointer, self.frames[-1]], check=True)

    def move(self, x: int, y: int) -> None:
        from_x, from_y = self.pointer
        for share in [0.4, 0.8, 1.0]:
            self.pointer = (round(from_x + (x - from_x) * share), round(from_y + (y - from_y) * share))
            xdotool("mousemove", *map(str, self.pointer))
            self.shoot()

    def click(self, x: int, y: int, frames: int) -> None:
        self.move(x, y)
        xdotool("click", "1")
        self.shoot(frames)


def main() -> None:
    expect(len(sys.argv) > 2, str(__doc__))
    move_to_xvfb()
    sisters, gif = map(os.path.abspath, sys.argv[1:3])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        subprocess.run([sisters, "export", folder], check=True, stdout=subprocess.DEVNULL)
        film = Film(Path(folder))
        with Window([sisters, "edit", "elder.xml", "--scene"], Path(folder)) as window:
            time.sleep(1)
            film.shoot(5)
            film.click(40, 378, frames=8)
            film.click(60, 258, frames=6)
            film.move(586, 346)
            xdotool("mousedown", "1")
            film.move(590, 222)
            film.shoot(3)
            xdotool("mouseup", "1")
            film.shoot(4)
            film.click(586, 180, frames=2)
            film.click(1200, 180, frames=2)
            window.keys("End")
            for keys in [["space", "bar", "bar", "space"], ["l"], ["o"], [], ["Tab"], ["Return"]]:
                window.keys(*keys)
                film.shoot(2)
            film.shoot(6)
            window.keys("ctrl+s")
        palette = f"{folder}/palette.gif"
        subprocess.run(["convert", *film.frames[::20], "-append", "+dither", "-colors", "255", palette], check=True)
        subprocess.run(["convert", "-delay", "25", *film.frames, "+dither", "-remap", palette, "-layers", "Optimize", gif], check=True)


if __name__ == "__main__":
    main()
