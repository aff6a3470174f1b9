"""Measures Tableside beside its baselines, turn and turn about, and prints the ratios."""

import argparse
import compileall
import json
import os
import re
import sys
import tempfile
import time
from collections import defaultdict, deque
from contextlib import ExitStack, closing
from functools import partial
from statistics import median, quantiles
from typing import NamedTuple

from companion.library.shelf import reading
from companion.store import Store
from tests.benchmarks import games, history, rulebooks
from tests.benchmarks.apps import App, Bench
from tests.companion.library.shelf.exports import club, export
from tests.companion.rulesets.wecare.tables import case

STARTS = 100
RACES = 120
EVENINGS = 2  # of each game and tool
RESUMES = 45  # the worst of several medians is reported, so each must be steady
SLIDES = 20
QUIET_SECONDS = 6
STILL_SECONDS, STILL_SPELLS = 4, 5
LIMITS = {
    "start": 1.1,
    "first-tap": 0.9,
    "tap": 0.8,
    "verdict": 0.7,
    "quiz": 1.1,  # a first press must hold for 10 ms before it wins
    "frame": 1.0,
    "memory": 1.25,
    "idle": 0.1,
    "asleep": 0.07,
    "history": 1.15,
    "shelf": 1.2,
    "answer": 1.5,
    "books-start": 1.05,
    "books-size": 1.03,
    "soak": 1.03,
}


class Row(NamedTuple):
    name: str
    ours: float
    baseline: float
    unit: str
    note: str = ""
    own: float | None = None  # the share of our time that is not GL's

    @property
    def ratio(self):
        return self.ours / self.baseline


def slowest_twentieth(name, ours, bare):
    seconds = [[told.seconds for told in each] for each in (ours, bare)]
    middles = " and ".join(f"{1e3 * median(each):.1f}" for each in seconds)
    high = [1e3 * quantiles(each, n=20, method="inclusive")[-1] for each in seconds]
    own = sum(told.before_drawing for told in ours) / sum(seconds[0])
    return Row(name, *high, "ms", f"95th percentiles of {len(ours)}; medians {middles}", own)


def sizes(name, ours, baseline):
    return Row(name, ours[0], baseline[0], "MB", f"anonymous {ours[1]:.1f} and {baseline[1]:.1f}")


def start(bench):
    folder, ours, bare = bench.data_dir(stocked=True), [], []
    for _ in range(STARTS):
        with bench.product("nothing", folder) as app:
            ours.append(1e3 * app.start)
        with bench.bare() as app:
            bare.append(1e3 * app.start)
    yield Row("start", median(ours), median(bare), "ms", f"medians of {STARTS}")


def tap_and_memory(bench):
    """They take turns by the game, or our motion would slow the bare app's tap."""
    ours, theirs, megabytes = [], [], []
    for _ in range(EVENINGS):
        with bench.bare() as bare, bench.product("each_game") as app:
            while (told := app.act()).name != "played":
                if told.name == "tap":
                    ours.append(told)
                else:
                    theirs += [bare.act() for _ in range(len(ours) - len(theirs))]
            megabytes.append((app.megabytes(), bare.megabytes()))
    yield slowest_twentieth("tap", ours, theirs)
    yield sizes("memory", *max(megabytes))


def first_tap(bench):
    """Each game has a table of its own, which is quiet while the others play."""
    ours, theirs, waiting = [], [], deque()

    def wait_for(app):
        if app.listen().name == "waiting":
            waiting.append((app, time.monotonic() + QUIET_SECONDS))

    with ExitStack() as running:
        bare = running.enter_context(bench.bare())
        for game in games.EACH_KIND:
            wait_for(running.enter_context(bench.product(f"one_game_slowly,{game.__name__}")))
        while waiting:
            app, quiet_enough = waiting.popleft()
            theirs += [bare.act() for _ in range(3)]
            # A pause in any case, so that our tap finds the processor cold.
            time.sleep(max(quiet_enough - time.monotonic(), 0.5))
            ours.append(app.act())
            wait_for(app)
    yield slowest_twentieth("first-tap", ours, theirs)


def frame(bench):
    ours, theirs = [], []
    folder = bench.data_dir(stocked=True)
    with App("heaviest", folder, page := folder / "heaviest.pickle"):
        pass
    with bench.bare("slide") as bare, bench.product(f"motion,{page}") as app:
        for _ in range(SLIDES):
            for each, frames in ((app, ours), (bare, theirs)):
                told = each.act()
                while told.name == "frame":
                    frames.append(told)
                    told = each.listen()
    yield slowest_twentieth("frame", ours, theirs)


def presses(name, bench):
    ours, theirs = [], []
    with bench.bare() as bare, bench.product(name) as app:
        for _ in range(RACES):
            ours.append(app.act())
            theirs += [bare.act() for _ in range(3)]
    yield slowest_twentieth(name, ours, theirs)


def idle_and_asleep(bench):
    with (
        bench.bare() as bare,
        bench.product("mid_game") as playing,
        bench.product("asleep", None, "--kiosk") as sleeping,
    ):
        while playing.act().name != "still":
            pass
        sleeping.listen()
        time.sleep(QUIET_SECONDS)
        apps, spells = (playing, sleeping, bare), []
        for _ in range(STILL_SPELLS):
            before = [app.cpu_seconds() for app in apps]
            time.sleep(STILL_SECONDS)
            spells.append([app.cpu_seconds() - was for app, was in zip(apps, before, strict=True)])
    idle, asleep, base = (100 * median(each) / STILL_SECONDS for each in zip(*spells, strict=True))
    note = f"medians of {STILL_SPELLS} spells of {STILL_SECONDS} s"
    yield Row("idle", idle, base, "% CPU", note)
    yield Row("asleep", asleep, base, "% CPU", note)


def long_history(bench):
    folders = {count: bench.data_dir() for count in (100_000, 10_000)}
    for count, folder in folders.items():
        history.fill(folder, count)
        with closing(Store(folder)) as store:
            store.begin(case("full-victory")[0])
    yield worst_with_ten_times(bench, "history", *folders.values())


def long_shelf(bench):
    folders = {count: bench.data_dir() for count in (20_000, 2_000)}
    for count, folder in folders.items():
        with closing(Store(folder)) as store:
            store.shelf.install(reading.parse(export(*club(count))))
    yield worst_with_ten_times(bench, "shelf", *folders.values())


def many_rulebooks(bench):
    folders = {count: bench.data_dir() for count in (600, 1)}
    starts, megabytes, times = defaultdict(list), {}, {}
    for count, folder in folders.items():
        rulebooks.fill(folder, count)
        times[count] = defaultdict(list)
        with bench.product("answers", folder) as app:
            while (told := app.act()).name != "played":
                times[count][told.name].append(told)
            megabytes[count] = app.megabytes()
    for _ in range(RESUMES):
        for count, folder in folders.items():
            with bench.product("nothing", folder) as app:
                starts[count].append(1e3 * app.start)
    yield slowest_twentieth("answer", times[600]["answer"], times[600]["tap"])
    yield Row("books-start", *map(median, starts.values()), "ms", f"medians of {RESUMES}")
    yield sizes("books-size", *megabytes.values())


def worst_with_ten_times(bench, errand, large, usual):
    """Of the start and each tap that the errand names."""
    times = {folder: defaultdict(list) for folder in (large, usual)}
    os.sync()
    for _ in range(RESUMES):
        for folder, taken in times.items():
            with bench.product(errand, folder) as app:
                taken["start"].append(app.start)
                while (told := app.act()).name != "played":
                    taken[told.name].append(told.seconds)
    rows = {
        name: Row(errand, *(1e3 * median(taken[name]) for taken in times.values()), "ms")
        for name in times[usual]
        if name != "other"
    }
    note = ", ".join(f"{name} {row.ratio:.2f}" for name, row in rows.items())
    return max(rows.values(), key=lambda row: row.ratio)._replace(note=f"worst of {note}")


def soak(bench):
    with App("soak", bench.data_dir(), 50, 500) as app:
        early = app.megabytes()
        app.act()
        yield sizes("soak", app.megabytes(), early)


MEASURES = {
    start: {"start"},
    tap_and_memory: {"tap", "memory"},
    first_tap: {"first-tap"},
    partial(presses, "verdict"): {"verdict"},
    partial(presses, "quiz"): {"quiz"},
    frame: {"frame"},
    idle_and_asleep: {"idle", "asleep"},
    long_history: {"history"},
    long_shelf: {"shelf"},
    many_rulebooks: {"answer", "books-start", "books-size"},
    soak: {"soak"},
}


def window_size(text):
    if not re.fullmatch(r"[1-9]\d{2,3}x[1-9]\d{2,3}", text):
        raise argparse.ArgumentTypeError("give a width and a height, such as 1280x720")
    return text


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(LIMITS)} (default: all)")
    parser.add_argument("--json", action="store_true", help="print the ratios as one object")
    parser.add_argument("--size", type=window_size, default="800x480", help="of both windows")
    args = parser.parse_args()
    wanted = set(args.names or LIMITS)
    if unknown := wanted - set(LIMITS):
        parser.error(f"no benchmark is called {', '.join(sorted(unknown))}")
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    os.environ.update(LANGUAGE="en", TABLESIDE_TEST_SIZE=args.size)
    for package in ("companion", "hardware", "ui", "tests"):
        compileall.compile_dir(package, quiet=1)  # as pip does, and did for Kivy

    table, ratios = sys.stderr if args.json else sys.stdout, {}
    print(f"{'ours':>20}{'baseline':>10}{'ratio':>13}{'limit':>7}{'own':>10}", file=table)
    # /tmp may be memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(dir="/var/tmp") as scratch:
        for measure, names in MEASURES.items():
            for row in measure(Bench(scratch, args.size)) if names & wanted else ():
                ratios[row.name], limit = round(row.ratio, 3), LIMITS[row.name]
                figures = f"{row.ours:8.2f}{row.baseline:10.2f} {row.unit:6}{row.ratio:6.2f}"
                mark = "ok  " if ratios[row.name] <= limit else "OVER"
                mark += " " * 5 if row.own is None else f"{row.own:5.0%}"
                print(f"{row.name:12}{figures}{limit:7} {mark} {row.note}", file=table, flush=True)
    if args.json:
        print(json.dumps({name: ratios[name] for name in LIMITS if name in wanted}))
    return int(any(ratio > LIMITS[name] for name, ratio in ratios.items() if name in wanted))


if __name__ == "__main__":
    sys.exit(main())
