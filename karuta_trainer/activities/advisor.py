"""What the program suggests to the player, who accepts it with one key or chooses otherwise."""

from collections.abc import Sequence

from karuta_trainer.opponents.placement import arrange, place_for
from karuta_trainer.opponents.sending import suggest_send
from karuta_trainer.reasons import Reason
from karuta_trainer.rules.board import Place, Territory
from karuta_trainer.rules.match import View
from karuta_trainer.rules.poems import Poems


class Advisor:
    """Follows common practice."""

    def __init__(self, poems: Poems) -> None:
        self.poems = poems

    def arrange(self, cards: Sequence[int]) -> Territory:
        return arrange(self.poems, cards)

    def place(self, view: View, card: int) -> Place:
        return place_for(self.poems, view.board[view.side], card, view.unread)

    def send(self, view: View) -> tuple[int, Reason]:
        return suggest_send(self.poems, view)
