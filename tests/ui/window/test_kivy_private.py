"""Each private part of Kivy that the window leans on. If one fails, Kivy has changed that part."""

import ast
import ctypes
import os
import struct
import subprocess
import sys
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import pytest

from tests.ui.window import offscreen
from ui.window import fonts, kivy_private


def test_sdl_image_still_draws_svg_from_memory():
    svg = '<svg width="2" height="1"><rect width="1" height="1" fill="#ff0000"/></svg>'
    assert kivy_private.svg_pixels(svg) == (2, 1, bytes([255, 0, 0, 255, 0, 0, 0, 0]))


def test_a_text_surface_still_gives_white_letters_as_rgba():
    from kivy.core.text import Label

    label = Label(font_name=fonts.BOLD, font_size=40)
    label.resolve_font_name()
    width, height = label.get_extents("H")
    pixels = list(struct.iter_unpack("4B", kivy_private.text_pixels(label, "H", width, height)))
    assert len(pixels) == width * height
    assert (pixels[0][3], max(pixels)) == (0, (255, 255, 255, 255))


def test_the_window_module_still_leads_to_the_running_sdl_2():
    version = (ctypes.c_uint8 * 3)()
    kivy_private.sdl().SDL_GetVersion(version)
    assert version[0] == 2
    assert kivy_private.sdl().SDL_GetCurrentVideoDriver() == b"offscreen"


def test_the_mixer_still_reopens_as_kivy_opened_it():
    program = """
import ctypes
from kivy.core.audio import audio_sdl2
from ui.window.kivy_private import reopen_mixer

def settings():
    hertz, sample, channels = ctypes.c_int(), ctypes.c_uint16(), ctypes.c_int()
    places = map(ctypes.byref, (hertz, sample, channels))
    times_open = ctypes.CDLL(audio_sdl2.__file__).Mix_QuerySpec(*places)
    return times_open, hertz.value, sample.value, channels.value

audio_sdl2.SoundSDL2.extensions()
kivys = settings()
assert reopen_mixer() is None
assert settings() == kivys and kivys[0] == 1, (settings(), kivys)
"""
    environment = os.environ | {"SDL_AUDIODRIVER": "dummy"}
    subprocess.run([sys.executable, "-c", program], env=environment, check=True, timeout=120)


def test_kivy_still_reads_its_widget_styles_from_its_data_folder():
    from kivy.lang import Builder

    assert not [rule for _selector, rule in Builder.rules if "Button" in rule.name]
    assert Path(fonts.REGULAR).is_file()  # so the folder was put back


def test_kivy_still_drops_sdls_fingers_unless_we_pass_them_on(monkeypatch):
    from kivy.core.window.window_sdl2 import SDL2MotionEventProvider

    def touches_after_a_finger():
        events.extend([("fingerdown", 9, 0.25, 0.25, 1.0), False])
        offscreen.Window.mainloop()
        made = []
        SDL2MotionEventProvider("sdl", "").update(lambda kind, t: made.append((kind, t.sx, t.sy)))
        return made

    events = []
    monkeypatch.setattr(offscreen.Window, "_win", SimpleNamespace(poll=lambda: events.pop(0)))
    monkeypatch.setattr(SDL2MotionEventProvider, "touchmap", {})
    assert touches_after_a_finger() == [], "Kivy passes them on now, so each would come twice"
    kivy_private.take_sdl_fingers()
    assert touches_after_a_finger() == [("begin", 0.25, 0.75)]


@pytest.mark.parametrize("name", ["mtdev", "hidinput"])
def test_a_touchscreens_thread_still_fills_the_queue_that_we_give_it(name, monkeypatch):
    from kivy.input import MotionEventFactory

    def one_touch(provider, **arguments):
        queue = arguments["queue"] if name == "mtdev" else provider.queue
        queue.append(("begin", "a finger"))

    # A window that an earlier test opened has put our subclass in its place.
    kinds = MotionEventFactory.get(name).__mro__
    real = next(kind for kind in kinds if kind.__module__.startswith("kivy."))
    uses = real._thread_run.__code__
    assert "append" in {n for part in uses.co_consts for n in getattr(part, "co_names", ())}
    assert "queue" in (uses.co_consts if name == "mtdev" else uses.co_names)
    monkeypatch.setattr(real, "_thread_run", one_touch)
    monkeypatch.setattr(MotionEventFactory, "__providers__", {name: real})
    monkeypatch.setattr(Thread, "start", Thread.run)
    happened = []
    kivy_private.wake_on_touch(lambda: happened.append("woken"))
    provider = MotionEventFactory.get(name)("panel", "event0")
    provider.start()
    provider.update(lambda *event: happened.append(event))
    assert happened == ["woken", ("begin", "a finger")]


def test_no_other_file_of_the_window_uses_a_private_name():
    found = []
    for file in Path(kivy_private.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom):
                names = [*node.module.split("."), *(each.name for each in node.names)]
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
                names = [node.attr]
            else:
                continue
            private = [name for name in names if name[0] == "_" and not name.endswith("_")]
            found += [file.name for _name in private]
    assert set(found) == {"kivy_private.py"}


def test_sdl_ttf_still_says_which_characters_a_font_has():
    assert [*map(kivy_private.has_glyph(fonts.REGULAR), map(ord, "é漢🎲"))] == [True, False, False]
    assert not kivy_private.has_glyph("no such font.ttf")(ord("a"))


def test_kivys_clock_still_loads_without_asyncio_and_leaves_it_to_others():
    script = """
import sys
from tests.ui.window import offscreen
offscreen.EventLoop.idle()
assert "asyncio" not in sys.modules
import asyncio
asyncio.run(asyncio.sleep(0))
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_window_still_opens_with_no_depth_or_stencil_buffer():
    from kivy.config import Config

    gl = offscreen.opengl
    assert [gl.glGetIntegerv(bits) for bits in (gl.GL_DEPTH_BITS, gl.GL_STENCIL_BITS)] == [[0], [0]]
    assert "getint" not in vars(Config)


def test_kivy_still_has_one_lasting_timer_which_we_slow_down(app):
    from kivy.clock import Clock

    # One with no timeout belongs to an animation, and ends with it.
    assert [event.timeout for event in Clock.get_events() if event.loop and event.timeout] == [30]
