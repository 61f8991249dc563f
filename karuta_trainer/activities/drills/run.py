"""What every drill has: a phase, a place in its questions, and a log that stores each answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import datetime
from enum import Enum, auto
from math import inf

from karuta_trainer.storage.answers import Answers
from karuta_trainer.training.answer import Answer

Clock = Callable[[], float]


class Phase(Enum):
    STUDYING = auto()
    MOVING = auto()
    ASKING = auto()
    SHOWING = auto()
    PAUSED = auto()
    FINISHED = auto()


class RunLog:
    """A run is stored with its first answer, so one that is left at once leaves no trace."""

    def __init__(
        self,
        stored: Answers,
        drill: str,
        variant: str = "",
        wall_clock: Callable[[], datetime] = lambda: datetime.now().astimezone(),
    ) -> None:
        self.stored, self.drill, self.variant, self.wall_clock = stored, drill, variant, wall_clock
        self.answers: list[Answer] = []
        self.run_id: int | None = None
        self._began = wall_clock()

    def add(self, answer: Answer) -> None:
        if self.run_id is None:
            self.run_id = self.stored.start_run(self.drill, self.variant, self._began)
        self.stored.add(self.run_id, answer)
        self.answers.append(answer)

    def finish(self, seconds: float | None, *, paused: bool) -> None:
        if self.run_id is not None:
            self.stored.finish_run(self.run_id, seconds, paused=paused)


class Run(ABC):
    """Call `tick` often. An answer counts only once it is stored."""

    def __init__(self, log: RunLog, now: Clock, total: int) -> None:
        self.log, self.now, self.total = log, now, total
        self.phase = Phase.STUDYING
        self.was_paused = False
        self._deadline = inf
        self._paused_in: tuple[Phase, float] = Phase.STUDYING, inf
        self._assisted = False

    @property
    def done(self) -> int:
        return len(self.log.answers)

    @property
    def seconds_left(self) -> float:
        """Until the run moves on by itself; infinite if it waits for the player."""
        if self.phase is Phase.PAUSED:
            return self._paused_in[1]
        return max(self._deadline - self.now(), 0.0)

    def tick(self) -> None:
        if self.phase is not Phase.PAUSED and self.seconds_left == 0:
            self.proceed()

    def proceed(self) -> None:
        """Stop waiting."""
        if self.phase is Phase.PAUSED:
            self._resume(*self._paused_in)
        elif self.phase not in (Phase.ASKING, Phase.FINISHED):
            self._advance()

    def pause(self) -> None:
        """The question in hand will not be timed."""
        if self.phase not in (Phase.PAUSED, Phase.FINISHED):
            self._assisted |= self.phase is Phase.ASKING
            self.was_paused |= self.phase is not Phase.STUDYING
            self._paused_in = self.phase, self.seconds_left
            self.phase = Phase.PAUSED

    @abstractmethod
    def _advance(self) -> None:
        """Leave a phase in which the run was only waiting."""

    def _resume(self, phase: Phase, seconds: float) -> None:
        self._wait(phase, seconds)

    def _wait(self, phase: Phase, seconds: float = inf) -> None:
        self.phase, self._deadline = phase, self.now() + seconds

    def _store(self, answer: Answer) -> None:
        """If the disk refuses, the run pauses and then asks again."""
        try:
            self.log.add(answer)
        except Exception:
            Run.pause(self)
            raise
        self._assisted = False

    def _finish(self, record: float | None = None) -> None:
        self._wait(Phase.FINISHED)
        self.log.finish(record, paused=self.was_paused)
