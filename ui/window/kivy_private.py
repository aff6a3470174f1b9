"""Every use of a private part of Kivy. `tests/ui/window/test_kivy_private.py` tries each one.

Kivy is imported inside the functions, since some of them run before it may open its window.
"""

import ctypes
import os
import sys
from collections import deque
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

# As Kivy opens the mixer: hertz, AUDIO_S16LSB, channels, and samples in a buffer.
MIXER = (44100, 0x8010, 2, 1024)
FINGER_EVENTS = ("fingerdown", "fingermotion", "fingerup")
SDL_INIT_VIDEO, SDL_GL_DEPTH_SIZE, SDL_GL_STENCIL_SIZE = 0x20, 6, 7


def skip_widget_styles() -> None:
    """Have Kivy read our empty `style.kv`. Parsing its own takes a seventh of the start."""
    import kivy.resources  # which notes where the real data is

    real, kivy.kivy_data_dir = kivy.kivy_data_dir, str(Path(__file__).parent)
    import kivy.lang

    kivy.kivy_data_dir = real


def skip_asyncio() -> None:
    """Kivy's clock loads asyncio, and with it ssl, for a kind of loop that we never run."""
    stand_in: Any = SimpleNamespace(wait_for=None)
    is_standing_in = sys.modules.setdefault("asyncio", stand_in) is stand_in
    import_module("kivy.clock")
    if is_standing_in:
        del sys.modules["asyncio"]


def purge_caches_seldom() -> None:
    """Kivy would wake every second to purge caches whose entries last for a minute."""
    from kivy.cache import Cache
    from kivy.clock import Clock

    Clock.unschedule(Cache._purge_by_timeout)
    Clock.schedule_interval(Cache._purge_by_timeout, 30)


def skip_depth_and_stencil() -> None:
    """Kivy asks SDL for these buffers, which take 4 bytes a pixel, and we use neither.

    It reads whether the window is `shaped` after asking, and before it opens the window.
    """
    from kivy.config import Config

    def getint(section: str, option: str) -> int:
        if (section, option) == ("graphics", "shaped") and sdl().SDL_WasInit(SDL_INIT_VIDEO):
            del Config.getint
            sdl().SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0)
            sdl().SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 0)
        return real(section, option)

    real: Callable[[str, str], int] = Config.getint
    Config.getint = getint


def svg_pixels(svg: str) -> tuple[int, int, bytes]:
    """Render an SVG, and give its width, height and RGBA bytes."""
    from kivy.core.image import _img_sdl2

    width, height, _format, rgba, _pitch = _img_sdl2.load_from_memory(svg.encode())
    return width, height, rgba


def text_pixels(label: Any, text: str, width: int, height: int) -> bytes:
    """RGBA, in the label's font. The label would do this too, but only into its own texture."""
    from kivy.core.text._text_sdl2 import _SurfaceContainer

    surface = _SurfaceContainer(width, height)
    surface.render(label, text, 0, 0)
    return surface.get_data().data


def has_glyph(font: str) -> Callable[[int], bool]:
    """Asks SDL_ttf whether a font has a character, which Kivy cannot. The font stays open."""
    from kivy.core.text import _text_sdl2

    library = ctypes.CDLL(_text_sdl2.__file__)
    library.TTF_OpenFont.restype = ctypes.c_void_p
    library.TTF_Init()
    opened = ctypes.c_void_p(library.TTF_OpenFont(os.fsencode(font), 12))
    return lambda code: bool(opened and library.TTF_GlyphIsProvided32(opened, code))


@cache
def sdl() -> ctypes.CDLL:
    """The SDL that Kivy uses, whose symbols its window module includes."""
    from kivy.core.window import _window_sdl2

    library = ctypes.CDLL(_window_sdl2.__file__)
    library.SDL_GetCurrentVideoDriver.restype = ctypes.c_char_p
    return library


def reopen_mixer() -> str | None:
    """Kivy opens SDL's mixer once and for all. This opens it again, or says why it could not."""
    from kivy.core.audio import audio_sdl2

    mixer = ctypes.CDLL(audio_sdl2.__file__)
    mixer.SDL_GetError.restype = ctypes.c_char_p
    audio_sdl2.SoundSDL2.extensions()  # which has Kivy take its one turn at opening it
    mixer.Mix_CloseAudio()
    return mixer.SDL_GetError().decode() if mixer.Mix_OpenAudio(*MIXER) else None


def take_sdl_fingers() -> None:
    """Kivy makes touches of SDL's fingers only on a phone. Have it do so here too."""
    from kivy.core.window import Window
    from kivy.core.window.window_sdl2 import SDL2MotionEventProvider

    real = Window._win

    class Listening:
        def __getattr__(self, name: str) -> Any:
            return getattr(real, name)

        def poll(self) -> Any:
            if (event := real.poll()) and event[0] in FINGER_EVENTS:
                SDL2MotionEventProvider.q.appendleft(event)
            return event

    Window._win = Listening()


def wake_on_touch(wake: Callable[[], None]) -> None:
    """Have the touchscreens that Kivy reads itself call `wake`. Do this before it opens them."""
    from kivy.input import MotionEventFactory

    for name in ("mtdev", "hidinput"):
        if provider := MotionEventFactory.get(name):
            MotionEventFactory.register(name, _waking(provider, wake))


class WakingQueue(deque[Any]):
    """Stands in for the queue that a touchscreen's thread fills and the loop empties."""

    def __init__(self, wake: Callable[[], None]) -> None:
        super().__init__()
        self._wake = wake

    def append(self, event: Any) -> None:
        super().append(event)
        self._wake()


def _waking(provider: Any, wake: Callable[[], None]) -> type:
    class Waking(provider):
        def _thread_run(self, **arguments: Any) -> None:
            self.queue = arguments["queue"] = WakingQueue(wake)
            super()._thread_run(**arguments)

    return Waking
