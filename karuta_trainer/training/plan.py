"""What to practise today: the cards that are due, slow or confused, and a run made of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, zip_longest
from random import Random

from karuta_trainer.rules.poems import Poems
from karuta_trainer.training.memory import Memory
from karuta_trainer.training.path import STEPS
from karuta_trainer.training.spread import Spread, spread_of

FEWEST_TIMES = 3  # for one card, before it can be called slow
FEWEST_CARDS = 5  # with that many times, before there is a usual time
SLOW_BY = 100  # ms, and at least a fifth of the usual time


@dataclass(frozen=True)
class Standing:
    """How the cards stand for one sense.

    `times` were all made in one way. `confused` maps a card to the one taken for it, worst first.
    """

    memories: Mapping[int, Memory] = field(default_factory=dict)
    times: Mapping[int, Spread] = field(default_factory=dict)
    confused: Mapping[int, int] = field(default_factory=dict)

    def due(self, today: date) -> list[int]:
        """The likeliest to be forgotten first."""
        return [card for card in self.by_fading(today) if self.memories[card].is_due(today)]

    def by_fading(self, today: date) -> list[int]:
        def firmness(card: int) -> tuple[bool, float, float]:
            memory = self.memories[card]
            return not memory.lapsed, -memory.fading(today), memory.stability

        return sorted(self.memories, key=firmness)

    def slow(self) -> dict[int, int]:
        """The milliseconds lost on each slow card against the player's usual card, worst first."""
        medians = {card: t.median for card, t in self.times.items() if t.size >= FEWEST_TIMES}
        if len(medians) < FEWEST_CARDS:
            return {}
        usual = spread_of(medians.values()).median
        lost = sorted(((median - usual, card) for card, median in medians.items()), reverse=True)
        return {card: round(ms) for ms, card in lost if ms >= max(SLOW_BY, usual / 5)}


@dataclass(frozen=True)
class WeakSpot:
    card: int
    lost: int | None
    mistaken: int | None


def weak_spots(standing: Standing) -> list[WeakSpot]:
    """Cards both slow and confused, then the worst of each kind in turn."""
    slow, confused = standing.slow(), standing.confused
    both = [card for card in slow if card in confused]
    cards = dict.fromkeys((*both, *_in_turn(confused, slow)))
    return [WeakSpot(card, slow.get(card), confused.get(card)) for card in cards]


def learning_order(poems: Poems) -> list[int]:
    """As the beginner's path teaches them: むすめふさほせ at the head, and each family together."""
    return [card for step in STEPS for card in step.cards(poems)]


def plan_run(
    standing: Standing, deck: Sequence[int], length: int, today: date, chance: Random
) -> list[int]:
    """`length` cards to ask. Those of `deck` that were never met are brought in, in its order.

    Weak spots get up to a third of the run and due cards the rest. Room that is left goes to new
    cards, to more weak spots, and then to the cards that are fading fastest.
    """
    weak = [card for spot in weak_spots(standing) for card in (spot.card, spot.mistaken) if card]
    new = [card for card in deck if card not in standing.memories]
    ranked = (*weak[: length // 3], *standing.due(today), *new, *weak, *standing.by_fading(today))
    cards = list(dict.fromkeys(ranked))[:length]
    run: list[int] = []
    while cards and len(run) < length:
        lap = cards[: length - len(run)]
        chance.shuffle(lap)
        if run and lap[0] == run[-1]:
            lap = [*lap[1:], lap[0]] if len(lap) > 1 else cards[-1:]
        run += lap
    return run


def focused_run(cards: Sequence[int], chance: Random) -> list[int]:
    """A few cards, each asked several times, in an order that cannot be foreseen."""
    run = list(cards) * max(1, min(4, 20 // len(cards)))
    chance.shuffle(run)
    return run


def _in_turn(*lists: Iterable[int]) -> Iterable[int]:
    return (card for card in chain.from_iterable(zip_longest(*lists)) if card is not None)
