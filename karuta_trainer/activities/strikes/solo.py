"""Solo practice on real cards: the program reads, and the microphone times each take."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from statistics import median

from karuta_trainer.rules.poems import ALL_CARDS, OPENING, Poems
from karuta_trainer.rules.reading import ReadingPlan
from karuta_trainer.rules.swing import InputKind
from karuta_trainer.sound.reader import Cue, Reader
from karuta_trainer.storage.answers import Answers
from karuta_trainer.training.answer import Answer, Basis, Sense, Verdict

DRILL = "strikes"


@dataclass
class SoloTurn:
    """`seconds` is None where no strike was heard. Only the player knows of a `wrong` card."""

    poem: int
    kimariji_length: int
    ghost: bool
    exact: bool
    listened: bool = False
    awaited: bool = False
    seconds: float | None = None
    wrong: bool = False

    @property
    def verdict(self) -> Verdict | None:
        """None where there is nothing to store: a microphone alone rules no fault and no miss."""
        if self.wrong:
            return Verdict.WRONG
        if self.ghost or self.seconds is None:
            return None
        return Verdict.GUESS if self.seconds < 0 else Verdict.RIGHT


class SoloPractice:
    """Call `tick` often. A turn is stored as the next verse begins, so it can be put right first.

    `listen` is told of each reading, and says whether `hear` will be called for it.
    """

    def __init__(
        self,
        plan: ReadingPlan,
        poems: Poems,
        reader: Reader,
        answers: Answers,
        rest: float,
        listen: Callable[[Cue, int, SoloTurn], bool],
        today: Callable[[], datetime] = lambda: datetime.now().astimezone(),
    ) -> None:
        self.plan = plan
        self.turns: list[SoloTurn] = []
        self.cue: Cue | None = None
        self.held = False
        self._poems, self._reader, self._answers = poems, reader, answers
        self._rest, self._listen, self._today = rest, listen, today
        self._resting_since: float | None = None
        self._run: int | None = None
        self._stored = 0
        self._closed = False

    @property
    def reading(self) -> bool:
        return self.cue is not None and not self.cue.finished

    @property
    def all_read(self) -> bool:
        return len(self.turns) == len(self.plan.order) and not self.reading

    @property
    def over(self) -> list[SoloTurn]:
        return self.turns[:-1] if self.reading else self.turns

    @property
    def shown(self) -> SoloTurn | None:
        """The last turn that is over, which gives away nothing of the one being read."""
        over = self.over
        return over[-1] if over else None

    @property
    def can_correct(self) -> bool:
        return self.shown is not None and self._stored < len(self.turns) - self.reading

    @property
    def median_seconds(self) -> float | None:
        times = [t.seconds for t in self.turns if t.verdict is Verdict.RIGHT and t.exact]
        known = [seconds for seconds in times if seconds is not None]
        return median(known) if known else None

    def tick(self) -> None:
        now = self._reader.speaker.now()
        if self.cue is not None and self.reading:
            self._resting_since = None
            if (self.cue.elapsed() or 0) > 0:
                self._store(len(self.turns) - 1)
            return
        if self._resting_since is None:
            self._resting_since = now
        if self.cue is None or (not self.held and now - self._resting_since >= self._rest):
            self.advance()

    def advance(self) -> None:
        if self.reading or self.all_read or self._closed:
            return
        index, order = len(self.turns), self.plan.order
        previous = order[index - 1] if index else OPENING
        self.cue = self._reader.read(previous, order[index], with_opening=not index)
        self._reader.prepare(*order[index : index + 2])
        length = self.plan.kimariji_length(self._poems, index)
        ghost = order[index] not in self.plan.cards
        turn = SoloTurn(order[index], length, ghost, exact=not self.cue.timing.approximate)
        self.turns.append(turn)
        self.held = False
        turn.listened = turn.awaited = self._listen(self.cue, length, turn)

    def hear(self, turn: SoloTurn, seconds: float | None) -> None:
        turn.awaited, turn.seconds = False, seconds

    def toggle_wrong(self) -> None:
        if self.shown is not None and self.can_correct:
            self.shown.wrong = not self.shown.wrong

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._reader.stop()
            self._store(len(self.turns))
            if self._run is not None:
                self._answers.finish_run(self._run, None, paused=False)

    def _store(self, until: int) -> None:
        for turn in self.turns[self._stored : until]:
            if turn.awaited and not self._closed:
                return
            if turn.verdict is not None:
                self._add(turn, turn.verdict)
            self._stored += 1

    def _add(self, turn: SoloTurn, verdict: Verdict) -> None:
        if self._run is None:
            self._run = self._answers.start_run(DRILL, "", self._today())
        answer = Answer(
            self._today(),
            turn.poem,
            Sense.EAR,
            verdict,
            turn.seconds,
            timed=turn.seconds is not None and turn.exact,
            input_kind=InputKind.STRIKE,
            voice=self._reader.voice.name,
            kimariji_length=turn.kimariji_length,
            basis=Basis.SHORTENED if self.plan.deck == ALL_CARDS else Basis.DECK,
            ghost=turn.ghost,
        )
        self._answers.add(self._run, answer)
