"""札流し: naming each torifuda to oneself and flipping it away, against the clock."""

from collections.abc import Sequence

from karuta_trainer.activities.drills.run import Clock, Phase, Run, RunLog
from karuta_trainer.rules.swing import InputKind
from karuta_trainer.storage import answers
from karuta_trainer.training.answer import Answer, Sense, Verdict
from karuta_trainer.training.drills.questions import Question
from karuta_trainer.training.drills.summary import right_count, splits

BESTS_SHOWN = 5


class FlipRun(Run):
    """Records are kept apart by the log's variant and by the input that flips the first card."""

    def __init__(self, cards: Sequence[Question], log: RunLog, now: Clock) -> None:
        super().__init__(log, now, len(cards))
        self.cards = cards
        self.best_splits: dict[int, float] = {}
        self._variant = log.variant
        self._shown_at = self._stopped_at = 0.0

    @property
    def card(self) -> Question:
        return self.cards[min(self.done, self.total - 1)]

    @property
    def seconds(self) -> float:
        until = self.now() if self.phase is Phase.ASKING else self._stopped_at
        return self._flipped + until - self._shown_at

    @property
    def _flipped(self) -> float:
        return sum(answer.seconds or 0.0 for answer in self.log.answers)

    @property
    def may_set_record(self) -> bool:
        given = self.log.answers
        one_input = len({answer.input_kind for answer in given}) == 1
        return one_input and right_count(given) == len(given) and not self.was_paused

    def bests(self) -> list[answers.Run]:
        return self.log.stored.best_runs(self.log.drill, self.log.variant, BESTS_SHOWN)

    def flip(self, at: float, kind: InputKind, *, known: bool = True) -> None:
        if self.phase is not Phase.ASKING or at < self._shown_at:
            return
        if not self.done:
            self.log.variant = f"{self._variant} {kind}"
            for best in self.bests()[:1]:
                self.best_splits = splits(self.log.stored.run_answers(best.id))
        answer = Answer(
            self.log.wall_clock(),
            self.card.card,
            Sense.EYE,
            Verdict.RIGHT if known else Verdict.MISS,
            at - self._shown_at,
            timed=not self._assisted,
            input_kind=kind,
            kimariji_length=self.card.length,
        )
        self._stopped_at = at
        self._store(answer)
        self._shown_at = at
        if self.done == self.total:
            self._finish(self._flipped if self.may_set_record else None)

    def pause(self) -> None:
        if self.phase is Phase.ASKING:
            self._stopped_at = self.now()
        super().pause()

    def _advance(self) -> None:
        self._shown_at = self.now()
        self._wait(Phase.ASKING)

    def _resume(self, phase: Phase, seconds: float) -> None:
        self._shown_at += self.now() - self._stopped_at
        super()._resume(phase, seconds)
