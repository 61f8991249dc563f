"""What the coach says of the match as a whole: lessons, losses and sends."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from karuta_trainer.activities.review.words import (
    Rows,
    Telling,
    level_text,
    main_findings,
    no_lessons_text,
)
from karuta_trainer.text import _, word
from karuta_trainer.training.coach.results import Review
from karuta_trainer.ui.widgets import (
    STRETCH,
    Button,
    Item,
    Table,
    column,
    label,
    panel,
    row,
    scrolling_panel,
)

ShowTurn = Callable[[int], None]


def table_of(rows: Rows, stretch: int = -1) -> Table:
    table = Table(rows.header, stretch)
    table.set_rows(rows.rows)
    table.selectRow(0)
    return table


def _turn_button(table: Table, turns: list[int], show_turn: ShowTurn) -> Button:
    button = Button(_("See this turn"), lambda: show_turn(turns[table.currentRow()]), "Return")
    button.setEnabled(bool(turns))
    table.doubleClicked.connect(lambda: button.click())
    return button


class LessonsPage(QWidget):
    def __init__(
        self,
        telling: Telling,
        review: Review,
        show_turn: ShowTurn,
        drill: Callable[[Sequence[int]], None],
    ) -> None:
        super().__init__()
        items: list[Item] = []
        for number, finding in enumerate(main_findings(review), 1):
            items.append(label(f"{number}. {word(finding.reason)}", wrap=True))
            if finding.cards and finding in review.lessons:
                button = Button(_("Drill these"), partial(drill, finding.cards), f"F{number}")
                items.append(row(STRETCH, button))
        self.level = label(level_text(review.level) if review.level else "", wrap=True)
        lessons = scrolling_panel(
            label(_("Lessons"), "heading"),
            *(items or [label(no_lessons_text(), wrap=True)]),
            self.level,
            label(telling.limits(), "muted", wrap=True),
        )
        lessons.setFixedWidth(400)
        self.table = table_of(telling.loss_rows(review), stretch=2)
        turns = [note.turn for note in telling.losses(review)]
        self.why = label(role="muted", wrap=True)

        def explain(index: int) -> None:
            reasons = review.notes[turns[index]].reasons if turns else ()
            self.why.setText(" ".join(map(word, reasons)))

        self.table.currentCellChanged.connect(explain)
        explain(0)
        below = row(self.why, _turn_button(self.table, turns, show_turn))
        below.setStretch(0, 1)
        losses = column(label(_("Lost cards and faults"), "heading"), self.table, below)
        self.setLayout(row(lessons, losses, spacing=14))
        self.setFocusProxy(self.table)


class SendsPage(QWidget):
    def __init__(self, telling: Telling, review: Review, show_turn: ShowTurn) -> None:
        super().__init__()
        self._telling, self._sends = telling, review.sends
        if not review.sends:
            text = telling.limits() or _("There was no send to choose in this match.")
            self.setLayout(column(label(text, wrap=True), STRETCH))
            return
        self.table = table_of(telling.send_rows(review))
        self.ranking = scrolling_panel()
        self.ranking.setFixedWidth(520)
        self.verdict = label(wrap=True)
        self.table.currentCellChanged.connect(self._rank)
        self._rank(0)
        turns = [send.turn for send in review.sends]
        below = row(self.verdict, _turn_button(self.table, turns, show_turn))
        below.setStretch(0, 1)
        self.setLayout(column(row(self.table, self.ranking, spacing=14), below))
        self.setFocusProxy(self.table)

    def _rank(self, index: int) -> None:
        send = self._sends[index]
        options = (
            column(row(label(card), STRETCH, label(gap)), label(why, "muted", wrap=True), spacing=0)
            for card, gap, why in self._telling.ranked(send)
        )
        heading = label(_("Every card that could have been sent"), "heading")
        note = self._telling.hindsight()
        notes = [label(note, "notice", wrap=True)] if note else []
        self.ranking.setWidget(panel(heading, *notes, *options, STRETCH))
        self.verdict.setText(word(send.verdict))
