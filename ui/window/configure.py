"""Window and input settings that must be made before Kivy is imported."""

import ctypes
import os

from hardware.system.display import Display, number_on_its_card
from hardware.system.touch import multi_touch_devices, single_touch_devices
from ui.window.kivy_private import skip_asyncio, skip_depth_and_stencil, skip_widget_styles

ENVIRONMENT = {
    # Left alone, Kivy takes over the arguments, standard error, the root logger and ~/.kivy.
    "KIVY_NO_ARGS": "1",
    "KIVY_NO_CONFIG": "1",
    "KIVY_NO_FILELOG": "1",
    "KIVY_LOG_MODE": "PYTHON",
    "KIVY_WINDOW": "sdl2",
    "KIVY_TEXT": "sdl2",
    "KIVY_IMAGE": "sdl2,tex",
    "KIVY_AUDIO": "sdl2",
    # Kivy opens every gamepad, and SDL would then look at them each millisecond.
    "SDL_AUTO_UPDATE_JOYSTICKS": "0",
    # Every finger is a touch, so the first must not be a click as well.
    "SDL_TOUCH_MOUSE_EVENTS": "0",
    # With no depth buffer, software GL takes a short cut that leaves holes in fills (Mesa 22.3).
    "LP_PERF": "no_rast_linear",
}
ANYWHERE_ON_DISPLAY = 0x1FFF0000  # SDL_WINDOWPOS_UNDEFINED_MASK, to which its number is added
M_MMAP_THRESHOLD = -3


def configure(size: tuple[int, int], display: Display, *, fullscreen: bool = False) -> None:
    os.environ.update(ENVIRONMENT)
    from kivy.config import Config

    width, height = display.size or size
    graphics = {
        "width": width,
        "height": height,
        "fullscreen": "auto" if fullscreen or display.kmsdrm else 0,
        "rotation": display.rotation,
        "multisamples": 0,
        "maxfps": 0,  # our own loop sleeps, until something wakes it
        "show_cursor": int(not display.kmsdrm),
        # Without it SDL asks for asynchronous page flips, which garble a Pi 4 or 5.
        "vsync": 1 if display.kmsdrm else "",
    }
    if display.kmsdrm:
        place = ANYWHERE_ON_DISPLAY + number_on_its_card()
        graphics |= {"position": "custom", "left": place, "top": place}
    Config.setall("graphics", graphics)
    Config.set("kivy", "exit_on_escape", 0)
    # Two providers would deliver each touch twice.
    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    if display.kmsdrm:
        # Kivy's own search for touchscreens would take a gamepad's touchpad for one.
        for device in multi_touch_devices():
            Config.set("input", device.name, f"mtdev,{device}")
        for device in single_touch_devices():
            Config.set("input", device.name, f"hidinput,{device},invert_y=0")
    else:
        Config.set("input", "mouse", "mouse,disable_multitouch")
    skip_asyncio()
    skip_widget_styles()
    skip_depth_and_stencil()
    _give_back_large_blocks()


def _give_back_large_blocks() -> None:
    """Left alone, glibc would keep the memory of an atlas that has been replaced."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(M_MMAP_THRESHOLD, 4 * 2**20)
