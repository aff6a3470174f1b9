"""One real Kivy window for the whole test process, off screen."""

import math
import os
import time

from hardware.system.display import Display
from ui.window.configure import configure

SIZE = tuple(int(side) for side in os.environ.get("TABLESIDE_TEST_SIZE", "800x480").split("x"))

os.environ["SDL_VIDEODRIVER"] = "offscreen"
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
configure(SIZE, Display(kmsdrm=False, size=None, rotation=0))

from kivy.base import EventLoop  # noqa: E402
from kivy.core.window import Keyboard, Window  # noqa: E402
from kivy.graphics import opengl  # noqa: E402
from kivy.input.motionevent import MotionEvent  # noqa: E402

from hardware.buttons.keys import NAMES_BY_SCANCODE  # noqa: E402


class Finger(MotionEvent):
    def __init__(self, x, y, device="finger"):
        super().__init__(device, 1, (x, y), is_touch=True, type_id="touch")

    def depack(self, args):
        self.sx, self.sy = args[0] / (Window.width - 1), args[1] / (Window.height - 1)
        self.profile = ["pos"]
        super().depack(args)

    def land(self, seconds_ago=None):
        """By default it has no age, for real time is not the driver's."""
        self.time_start = math.inf if seconds_ago is None else time.time() - seconds_ago
        EventLoop.post_dispatch_input("begin", self)
        return self

    def slide(self, x, y):
        self.move((x, y))
        EventLoop.post_dispatch_input("update", self)

    def lift(self):
        EventLoop.post_dispatch_input("end", self)


def key_event(name, down, letter=None):
    """`name` is the key on a US keyboard, and `letter` what another layout puts there."""
    code = ord(letter) if letter else Keyboard.keycodes[name]
    scancode = {name: number for number, name in NAMES_BY_SCANCODE.items()}.get(name, 0)
    if down:
        Window.dispatch("on_key_down", code, scancode, None, [])
    else:
        Window.dispatch("on_key_up", code, scancode)


def text_event(text):
    Window.dispatch("on_textinput", text)


def empty_the_atlas():
    from ui.window.atlas import TEXTURES
    from ui.window.paint import atlas

    for _ in range(TEXTURES):
        atlas._start_another()


def picture():
    """The window as it looks once everything has moved into place."""
    for stage in Window.children:
        stage.animator.finish()
    return frame()


def frame():
    from PIL import Image

    Window.canvas.ask_update()
    Window.dispatch("on_draw")
    width, height = Window.size
    pixels = opengl.glReadPixels(0, 0, width, height, opengl.GL_RGBA, opengl.GL_UNSIGNED_BYTE)
    image = Image.frombytes("RGBA", (width, height), pixels).convert("RGB")
    return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
