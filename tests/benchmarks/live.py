"""The errands that `product` can run, in real time, on the app's own loop."""

import pickle
import time
from functools import partial
from itertools import count, cycle
from pathlib import Path
from threading import Event

from gpiozero.pins.mock import MockFactory
from kivy.core.window import Window
from msgspec.structs import replace

from companion.game import Tone
from tests.benchmarks import games
from tests.benchmarks.probe import FrameTimer, await_turn, tell
from tests.ui.games.masks.tables import sit_down
from tests.ui.hands import Hands
from ui.window.loop import Loop

TIMED_ONE_IN = 3
FLEETING = {"result", "done", "points"}  # keys that would clear themselves during the wait


class LiveDriver(Hands):
    def __init__(self, host, probe):
        self.host, self.table, self.probe = host, host.table, probe
        self.nav, self.devices, self.settings = host.nav, host.app.devices, host.app.settings
        self.stage = Window.children[0]

    @property
    def time(self):
        return time.monotonic()

    def wait(self, seconds):
        time.sleep(max(seconds, 0))

    def tap(self, *names, telling="tap"):
        for name in names:
            await_turn()
            tell(telling, *self.touch(name))

    def touch(self, name):
        self.wait(self.until_live(name))
        return self.probe.touch(*self.centre_of(name))

    def come_to_rest(self):
        """So that this app takes no time from the one whose turn is next."""
        while self.stage.animator.moving:
            self.wait(0.05)
        self.wait(0.2)

    def on_its_thread(self, job):
        done = Event()
        self.table.scheduler.post(job)
        self.table.scheduler.post(done.set)
        done.wait()

    def plug_in_buttons(self):
        self.pins = MockFactory()

        def plug_in():
            self.devices.pin_factory = self.pins
            # Not saved, which would load a writer of TOML that an evening of games never needs.
            was = self.settings.current
            self.settings.file.current = replace(was, buttons=replace(was.buttons, source="gpio"))
            self.devices.reopen()

        self.on_its_thread(plug_in)


def nothing(app):
    pass


def each_game(app):
    app.plug_in_buttons()
    for play in games.EACH_KIND:
        play(app)
        app.come_to_rest()
        await_turn()
        tell("resting")
    await_turn()
    tell("played")


def one_game_slowly(app, game):
    """Every few taps is timed, and the runner keeps the table waiting for it."""
    taps = count()

    def tap(*names):
        for name in names:
            if next(taps) % TIMED_ONE_IN or name in FLEETING:
                app.touch(name)
            else:
                app.come_to_rest()
                tell("waiting")
                LiveDriver.tap(app, name)

    app.plug_in_buttons()
    app.tap = tap
    getattr(games, game)(app)
    tell("played")


def motion(app, file):
    """Shows the marks that `heaviest` saved, over and over."""
    stage, frames, frame = app.stage, FrameTimer(), Loop.frame
    marks = pickle.loads(Path(file).read_bytes())

    def timed_frame(loop):
        if stage.animator.moving:
            frames.begin()
        frame(loop)

    Loop.frame = timed_frame
    while True:
        app.on_its_thread(partial(app.show, []))
        await_turn()
        frames.seconds = []
        app.on_its_thread(partial(app.show, marks))
        app.wait(1)
        frames.report()


def verdict(app):
    app.plug_in_buttons()
    app.tap = lambda *names: [app.touch(name) for name in names]
    sit_down(app, games.UNNAMED)
    for lap, (input, answer) in enumerate(cycle([("soap", "points"), ("forehead", "done")])):
        first, second, decider, loser = ((lap + place) % 4 for place in range(4))
        await_turn()
        app.race({first: 0, second: 31 + lap}, input, then=0.02)
        seconds = app.probe.time(
            lambda: app.edge(decider, input, True),  # noqa: B023
            lambda: app.shows("was slowest"),
        )
        app.race({loser: 40}, input)
        app.edge(decider, input, False)
        app.tap(answer)
        app.wait(games.RACE_SECONDS - 0.4)
        tell("verdict", *seconds)


def quiz(app):
    app.plug_in_buttons()
    app.tap = lambda *names: [app.touch(name) for name in names]
    app.tap("referee", "quiz", "skip")
    for lap in count():
        await_turn()
        app.tap("arm")
        app.wait(0.4)
        seconds = app.probe.time(
            partial(app.edge, lap % 4, "soap", True), lambda: app.shows("Wrong")
        )
        app.wait(0.06)
        app.edge(lap % 4, "soap", False)
        app.tap("right")
        app.come_to_rest()
        tell("verdict", *seconds)


def mid_game(app):
    app.plug_in_buttons()
    sit_down(app, games.UNNAMED)
    tell("still")


def asleep(app):
    app.plug_in_buttons()
    app.on_its_thread(lambda: app.devices.feedback.sound(Tone.JOIN))  # opens the audio device
    app.host.idle._last_activity -= 3600
    while not app.host.asleep:
        app.wait(0.2)
    app.table.store.finish_housekeeping()
    tell("still")


def shelf(app):
    """Every page that reads the shelf, each under its own name."""
    app.tap("what-to-play", telling="other")
    is_new = "players-4" in app.keys  # a group's answers outlast a restart
    app.tap(*("players-4", "any-length") if is_new else ("demand",), telling="other")
    app.tap("any-demand", telling="suggest")
    app.tap("others", telling="others")
    app.tap("offer-0", "play", "title", telling="other")
    app.tap("letter-r", telling="search")
    app.tap(*["back"] * 4, telling="other")
    app.tap("back", telling="home")
    app.tap("staff", "statistics", "tab-titles", telling="other")
    app.tap("never-played", telling="unplayed")
    await_turn()
    tell("played")


def answers(app):
    """Asks the table's first rulebook, between the taps of ordinary games."""
    from tests.benchmarks.rulebooks import QUESTIONS

    app.plug_in_buttons()
    for play in (games.we_care_light, games.we_care_full, games.score_pad):
        play(app)
    app.tap("score-pad", "players-3", "start", "ask-the-rules", "suggestion-0", telling="other")
    for question in QUESTIONS:
        app.tap(
            "question", *(f"letter-{c}" if c != " " else "space" for c in question), telling="other"
        )
        app.tap("done", telling="answer")
        app.tap("back", telling="other")
    await_turn()
    tell("played")


def history(app):
    """The store holds a game of We Care in play."""
    app.tap("continue", telling="resume")
    app.tap("bed-1-none", "undo", "rest", "undo")
    app.tap("menu", "home", "staff", telling="other")
    app.tap("statistics", telling="statistics")
    await_turn()
    tell("played")
