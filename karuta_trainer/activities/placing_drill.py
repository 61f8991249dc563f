"""Placing a hand of cards against the clock, each in the half-row that is its home."""

from collections.abc import Callable
from datetime import UTC, datetime
from random import Random
from zlib import crc32

from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules.board import Area, Side, Territory
from karuta_trainer.rules.deal import FULL_HAND
from karuta_trainer.rules.kimariji import deciding_length
from karuta_trainer.rules.poems import ALL_CARDS, Poems
from karuta_trainer.rules.swing import InputKind
from karuta_trainer.storage.answers import Answers
from karuta_trainer.training.answer import Answer, Sense, Verdict
from karuta_trainer.training.layout.homes import Layout, place_by_home
from karuta_trainer.training.layout.text import format_layout

DRILL = "placing"


class PlacingDrill:
    """A card stays in hand until it is put in its home. Only the first try is stored as an answer.

    Records are kept apart by layout, by way of input and by whether the kimariji were shown.
    A run with a mistake, or with more than one way of input, sets none.
    """

    def __init__(
        self,
        poems: Poems,
        layout: Layout,
        answers: Answers,
        seed: int,
        started: float,
        *,
        hints: bool = False,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        if not layout.homes:
            raise KarutaError("layout.none")
        self.layout, self.started, self.hints = layout, started, hints
        homed = sorted(layout.homes)
        self.cards = Random(f"placing {seed}").sample(homed, min(FULL_HAND, len(homed)))
        self.territory = Territory()
        self.mistakes: dict[int, Area] = {}  # where each was first put
        self.seconds: float | None = None
        self.best_before: float | None = None
        self._poems, self._answers, self._now = poems, answers, now
        self._shown_at = started
        self._run: int | None = None
        self._variant = ""
        self._kinds: set[InputKind] = set()

    @property
    def card(self) -> int | None:
        """The card in hand; None at the end."""
        placed = len(self.territory)
        return self.cards[placed] if placed < len(self.cards) else None

    @property
    def counts_for_record(self) -> bool:
        return not self.mistakes and len(self._kinds) == 1

    def put(self, area: Area, at: float, kind: InputKind) -> None:
        card = self.card
        if card is None:
            return
        run = self._run_begun(kind)
        right = area is self.layout.homes[card].area
        if card not in self.mistakes:
            self._answers.add(run, self._answer(card, right, at, kind))
        self._kinds.add(kind)
        if not right:
            self.mistakes.setdefault(card, area)
            return
        place = place_by_home(self._poems, self.layout, self.territory, card, ALL_CARDS)
        self.territory, self._shown_at = self.territory.with_card(card, place), at
        if self.card is None:
            self.seconds = at - self.started
            best = self._answers.best_runs(DRILL, self._variant, 1)
            self.best_before = best[0].seconds if best else None
            record = self.seconds if self.counts_for_record else None
            self._answers.finish_run(run, record, paused=False)

    def _run_begun(self, kind: InputKind) -> int:
        if self._run is None:
            layout = crc32(format_layout(self.layout).encode())
            self._variant = f"{kind} {'hints' if self.hints else 'plain'} {layout:08x}"
            self._run = self._answers.start_run(DRILL, self._variant, self._now())
        return self._run

    def _answer(self, card: int, right: bool, at: float, kind: InputKind) -> Answer:
        return Answer(
            self._now(),
            card,
            Sense.LAYOUT,
            Verdict.RIGHT if right else Verdict.WRONG,
            max(at - self._shown_at, 0.0),
            timed=True,
            input_kind=kind,
            kimariji_length=deciding_length(self._poems, card),
            side=Side.A,
            place=self.layout.homes[card],
        )
