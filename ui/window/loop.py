"""The window and its loop, which sleeps until a touch, a key, a press or a timer wakes it."""

import gc
import time
from typing import Any

from kivy.base import EventLoop, runTouchApp
from kivy.clock import Clock
from kivy.core.window import Keyboard, Window

from companion.errors import TablesideError
from companion.words import _
from hardware.buttons.keys import NAMES_BY_SCANCODE
from ui.shell.host import Host
from ui.window import kivy_private, waking
from ui.window.animator import STEP
from ui.window.speaker import Speaker
from ui.window.stage import Stage

KEY_NAMES = {code: name for name, code in Keyboard.keycodes.items()}
TYPED = {"backspace": "\b", "enter": "\n", "numpadenter": "\n"}
LONGEST_SLEEP = 60
IMMINENT = 0.003  # seconds; by then a press that has just begun has been judged


class Loop:
    def __init__(self, host: Host, speaker: Speaker) -> None:
        if Window is None:
            raise TablesideError(_("No display could be opened. Run `tableside doctor`."))
        self.host, self.speaker = host, speaker
        self.stage = Stage(host)
        self._paints_ahead = False
        self._refresh_by: float | None = None  # set while the page may be out of date
        self._page_seen = self.stage.page  # whatever starts or ends a game also draws a new page
        self._handlers = {
            "on_key_down": self._key_down,
            "on_key_up": self._key_up,
            "on_textinput": self._text,
            "on_request_close": lambda *_args, **_source: host.table.kiosk,
        }
        Window.set_title("Tableside")
        Window.bind(**self._handlers)
        Window.add_widget(self.stage)
        self.stage.size = Window.size
        if EventLoop.status != "started":
            kivy_private.purge_caches_seldom()
            kivy_private.wake_on_touch(host.scheduler.wake)
            # With no desktop Kivy reads the touchscreens itself, and would get each finger twice.
            if kivy_private.sdl().SDL_GetCurrentVideoDriver() != b"KMSDRM":
                kivy_private.take_sdl_fingers()
            runTouchApp(embedded=True)

    def run(self) -> None:
        scheduler = self.host.scheduler
        scheduler.woken = waking.event_for_the_window()
        waking.wake_on_signals(scheduler.wake)
        self.frame()
        # On KMSDRM, SDL replaces its surface during the first flip, and that frame is lost.
        Window.canvas.ask_update()
        while self.host.running and not EventLoop.quit:
            began = time.monotonic()
            scheduler.woken.clear()
            gc.disable()  # a collection that falls due waits until the frame is shown
            self.frame()
            gc.enable()
            if self.host.running and not EventLoop.quit:
                self._rest(STEP - (time.monotonic() - began))

    def start_painting_ahead(self) -> None:
        self._paints_ahead = True

    def _rest(self, until_next_frame: float) -> None:
        scheduler = self.host.scheduler
        if Window.canvas.needs_redraw:
            return
        if self.stage.animator.moving:
            scheduler.woken.wait(scheduler.quiet_for(max(until_next_frame, 0)))
        elif not (self._paints_ahead and self.stage.paint_ahead()):
            # Kivy has a few timers of its own, such as for a resized window or a sound's end.
            kivy_due = max(Clock.get_min_timeout() - Clock.time(), STEP)
            scheduler.woken.wait(scheduler.quiet_for(min(kivy_due, LONGEST_SLEEP)))

    def frame(self) -> None:
        Window.mainloop()
        if self.host.tick() and self._refresh_by is None:
            self._refresh_by = self.host.now() + IMMINENT
        if self._refresh_by is not None and not self._can_wait_until(self._refresh_by):
            self._refresh_by = None
            self.stage.refresh()
        if self.stage.page is not self._page_seen:
            self._page_seen = self.stage.page
            Window.allow_screensaver = not self.host.is_in_use
        self.stage.animator.step(self.host.now())
        EventLoop.idle()
        if self.host.frame_shown():
            self.stage.refresh()
        self.speaker.flush()

    def _can_wait_until(self, when: float) -> bool:
        """Drawing waits for a job that is due by then, so as not to delay a verdict."""
        return self.host.now() < when and self.host.scheduler.has_a_job_before(when)

    def close(self) -> None:
        Window.unbind(**self._handlers)
        Window.remove_widget(self.stage)

    def _key_down(self, _window: Any, code: int, scancode: int, *_rest: Any) -> bool:
        self.host.key(_physical_key(code, scancode), down=True)
        if typed := TYPED.get(KEY_NAMES.get(code, "")):
            self.host.type(typed)
        self.stage.refresh()
        return True

    def _key_up(self, _window: Any, code: int, scancode: int, *_rest: Any) -> bool:
        self.host.key(_physical_key(code, scancode), down=False)
        return True

    def _text(self, _window: Any, text: str) -> None:
        self.host.type(text)
        self.stage.refresh()


def _physical_key(code: int, scancode: int) -> str:
    """The key's name on a US keyboard. One that SDL cannot place goes by its letter."""
    return NAMES_BY_SCANCODE.get(scancode, "") if scancode else KEY_NAMES.get(code, "")
