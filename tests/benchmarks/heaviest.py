"""Plays each game on a fake clock, and saves the marks of the page whose motion costs most.

Usage: python -m tests.benchmarks.heaviest DATA_DIR FILE
"""

import pickle
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

from tests.benchmarks import games
from tests.ui.driver import Driver
from tests.ui.window import offscreen
from ui.kit.marks import Text

FRAME_EVERY = 0.04  # seconds
FINALISTS, RETRIALS = 8, 5


class Collector(Driver):
    def __init__(self, data_dir):
        self.moving = {}
        super().__init__(data_dir)

    def settle(self):
        super().settle()
        if self.stage.animator.moving:
            marks = self.stage.page.marks
            self.moving[frozenset(mark.motion.key for mark in marks if mark.motion)] = marks


def frames(app, marks, times=1):
    """How long each frame takes as the page arrives."""
    for _ in range(times):
        app.show([])
        app.show(marks)
        while app.stage.animator.moving:
            app.time += FRAME_EVERY
            began = time.perf_counter()
            app.stage.animator.step(app.time)
            offscreen.EventLoop.idle()
            offscreen.opengl.glFinish()
            yield time.perf_counter() - began


def main(data_dir, file):
    app = Collector(data_dir)
    for play in games.EACH_KIND:
        play(app)

    def cost(marks, times=1):
        return median(frames(app, marks, times))

    finalists = sorted(app.moving.values(), key=cost)[-FINALISTS:]
    heaviest = max(finalists, key=partial(cost, times=RETRIALS))
    Path(file).write_bytes(pickle.dumps(heaviest))
    words = [mark.text for mark in heaviest if isinstance(mark, Text)]
    print(f"The heaviest of {len(app.moving)} motions is on:", *words[:4], file=sys.stderr)
    print("played 0 0", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
