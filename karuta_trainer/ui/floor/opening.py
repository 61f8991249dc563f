"""The way from a club's round to the judge's console."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from secrets import randbits

from karuta_trainer.activities.floor.console import OnResult
from karuta_trainer.rules.board import PerSide, Side
from karuta_trainer.rules.judged import Mat
from karuta_trainer.rules.poems import ALL_CARDS
from karuta_trainer.rules.reading import plan_reading
from karuta_trainer.storage.readings import Reading
from karuta_trainer.text import _
from karuta_trainer.ui.floor.reading_screen import readings_of
from karuta_trainer.ui.floor.setup import Setup, poems_to_read, reading_screen
from karuta_trainer.ui.screen import Screen
from karuta_trainer.ui.services import Services
from karuta_trainer.ui.widgets import Button, Table, label, panel

_SAME_EVENING = timedelta(hours=18)
_READINGS_SEARCHED = 10


def judged_round_screen(
    services: Services,
    pairs: Sequence[tuple[str, str, int, int]],
    cards: frozenset[int] | None,
    left_out: frozenset[int],
    on_result: OnResult,
) -> Screen:
    """`pairs` holds each mat's names and starting counts, and `cards` the set that all share.

    The ghosts `left_out` are not read. `on_result` gets a mat's index, its winner and the margin,
    and again if a correction changes them. A round that was broken off is offered for resuming.
    """
    mats = tuple(Mat(PerSide(a, b), PerSide(cards_a, cards_b)) for a, b, cards_a, cards_b in pairs)
    return RoundSetup(services, mats, cards or ALL_CARDS - left_out, left_out, on_result)


class RoundSetup(Setup):
    def __init__(
        self,
        services: Services,
        mats: tuple[Mat, ...],
        cards: frozenset[int],
        left_out: frozenset[int],
        on_result: OnResult,
    ) -> None:
        self._mats, self._on_result = mats, on_result
        self._plan = plan_reading(randbits(32), cards, ALL_CARDS - left_out)
        table = Table(("", _("Player A"), _("Cards"), _("Player B"), _("Cards")))
        table.set_rows(
            (index, mat.names.a, mat.cards.a, mat.names.b, mat.cards.b)
            for index, mat in enumerate(mats, 1)
        )
        left = panel(label(_("Mats"), "heading"), table, label(poems_to_read(self._plan), "muted"))
        super().__init__(services, _("Judge a match"), left, judged=True)
        earlier = self._broken_off()
        if earlier is not None:
            text = _("Resume the reading of {time}", time=f"{earlier.started_at:%H:%M}")
            self.footer.insertWidget(0, Button(text, lambda: self._resume(earlier), "Ctrl+R"))

    def begin(self) -> None:
        self.start(self._plan, self._mats, self._on_result)

    def _broken_off(self) -> Reading | None:
        """The club may list only the mats that still lack a result, so these may be some of its."""
        for reading in readings_of(self.services).latest(_READINGS_SEARCHED, judged=True):
            recent = datetime.now() - reading.started_at < _SAME_EVENING
            same = set(self._mats) <= set(reading.mats) and reading.plan.cards == self._plan.cards
            if recent and same:
                return reading
        return None

    def _resume(self, reading: Reading) -> None:
        def report(mat: int, winner: Side, margin: int) -> None:
            if reading.mats[mat] in self._mats:
                self._on_result(self._mats.index(reading.mats[mat]), winner, margin)

        for sheet in readings_of(self.services).sheets(reading):
            if sheet.match.result is not None:
                report(sheet.mat, sheet.match.result.winner, sheet.match.result.margin)
        self.replaced.emit(reading_screen(self.services, reading, report))
