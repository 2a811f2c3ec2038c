"""Runs a show on a thread of its own, and holds it to the viewer's pace."""

import traceback
from collections.abc import Callable
from threading import Condition, Thread
from time import monotonic

from plyground import PlygroundError
from plyground_clients.watching.reel import Frame, Reel
from plyground_clients.watching.show import Ending, Show, Tone

#: Milliseconds a step, from slow to flat out.
PACES = (2000, 1000, 500, 250, 100, 50, 20, 5, 1, 0)
USUAL_PACE = 100
#: At speed, a picture is made this often at most, and takes no more than its share of the time.
_FRAME_SECONDS, _DRAWING_SHARE = 1 / 30, 0.2


def pace_in_words(pace: int) -> str:
    if not pace:
        return "flat out"
    return f"{pace / 1000:g} s a step" if pace >= 1000 else f"{pace} ms a step"


def take_frame(show: Show, steps: int, tone: Tone = "ink", ending: Ending | None = None) -> Frame:
    return Frame(steps, show.scene(), show.counters(), tone, ending=ending)


class Player:
    """The search waits for the viewer, so no steps pile up. Only its thread touches the picture.

    `changed` is called from that thread when there is a new `frame` or a `failure`.
    """

    def __init__(
        self,
        show: Show,
        changed: Callable[[], object],
        pace: int = USUAL_PACE,
        paused: bool = False,
        with_text: bool = False,
    ) -> None:
        self.show, self.pace, self.paused = show, pace, paused
        #: None until the show is prepared.
        self.frame: Frame | None = None
        self.failure: PlygroundError | None = None
        self.reel = Reel()
        self._changed, self._with_text = changed, with_text
        self._steps = self._allowed = 0
        self._stepped_at = self._next_frame_at = 0.0
        self._is_finishing = False
        self._controls = Condition()
        self._thread = Thread(target=self._run, name="search", daemon=True)
        self._thread.start()

    @property
    def is_over(self) -> bool:
        return bool(self.failure or (self.frame and self.frame.ending))

    def toggle(self) -> None:
        with self._controls:
            self.paused, self._allowed = not self.paused, 0
            self._controls.notify()

    def step(self) -> None:
        """Pause after one more step."""
        with self._controls:
            self.paused, self._allowed = True, self._allowed + 1
            self._controls.notify()

    def set_pace(self, pace: int) -> None:
        with self._controls:
            self.pace, self._stepped_at = pace, max(self._stepped_at, monotonic() - pace / 1000)
            self._controls.notify()

    def faster(self) -> None:
        self.set_pace(max((pace for pace in PACES if pace < self.pace), default=0))

    def slower(self) -> None:
        self.set_pace(min((pace for pace in PACES if pace > self.pace), default=self.pace))

    def stop(self, wait: float = 0) -> bool:
        """Cancel the search, and tell whether it has ended within so many seconds."""
        self._cancel(is_finishing=False)
        self._thread.join(wait)
        return not self._thread.is_alive()

    def finish(self) -> None:
        """Have the search end now, with the best that it has."""
        self._cancel(is_finishing=True)

    def leave(self) -> None:
        """Stop for good, but first wait for the ending of a show that is kept."""
        if self.show.is_kept and self.frame:
            self.finish()
            self._thread.join()
        self.stop(wait=1)

    def _cancel(self, is_finishing: bool) -> None:
        with self._controls:
            self._is_finishing = is_finishing
            self.show.cancelled.set()
            self._controls.notify()

    def replaced_by(self, show: Show) -> "Player":
        """Stop, and play another show with the same controls."""
        self.stop()
        return Player(show, self._changed, self.pace, self.paused, self._with_text)

    def _run(self) -> None:
        try:
            self.show.prepare()
            self._reach("ink")
            ending = self.show.run(self._stepped)
            if self._is_finishing or not self.show.cancelled.is_set():
                self._publish("ink", ending)
        except _Stopped:
            return
        except PlygroundError as error:
            self.failure = error
        except Exception as error:  # a plugin's; its author needs the traceback
            traceback.print_exc()
            self.failure = PlygroundError(f"the search raised {type(error).__name__}: {error}")
        self._changed()

    def _stepped(self, tone: Tone) -> None:
        self._steps += 1
        self._reach(tone)

    def _reach(self, tone: Tone) -> None:
        """Show the step if anyone could see it, and wait until the next is due."""
        self.reel.offer(self._steps, lambda: take_frame(self.show, self._steps, tone))
        is_shown = monotonic() >= self._next_frame_at
        if is_shown:
            self._publish(tone)
        while (wait := self._until_due()) != 0:
            if not is_shown and (wait is None or wait > _FRAME_SECONDS / 2):
                self._publish(tone)
                is_shown = True
            with self._controls:
                if (wait := self._until_due()) != 0:
                    self._controls.wait(wait)
        with self._controls:
            self._allowed = max(0, self._allowed - 1)
            # A short wait tends to overrun, and the next steps make up for it.
            late = monotonic() - (0 if self.paused else _FRAME_SECONDS)
            self._stepped_at = max(self._stepped_at + self.pace / 1000, late)
            self._stepped_at = min(self._stepped_at, monotonic())

    def _until_due(self) -> float | None:
        """None for as long as it takes."""
        if self._is_finishing:
            return 0
        if self.show.cancelled.is_set():
            raise _Stopped
        if self.paused:
            return 0 if self._allowed else None
        return max(0, self._stepped_at + self.pace / 1000 - monotonic())

    def _publish(self, tone: Tone, ending: Ending | None = None) -> None:
        began = monotonic()
        frame = take_frame(self.show, self._steps, tone, ending)
        self.frame = frame._replace(text=self.show.text()) if self._with_text else frame
        self._next_frame_at = began + max(_FRAME_SECONDS, (monotonic() - began) / _DRAWING_SHARE)
        self._stepped_at = self._stepped_at or monotonic()
        self._changed()


class _Stopped(PlygroundError):
    """Unwinds a cancelled search, even one that never asks whether it is cancelled."""
