"""A home for each card, and laying out a hand by those homes."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from karuta_trainer.opponents.placement import arrange, place_for
from karuta_trainer.rules.board import AREAS, Area, Place, Territory, row_capacity
from karuta_trainer.rules.poems import ALL_CARDS, Poems


@dataclass(frozen=True)
class Layout:
    """For each Area, the cards at home there, from the outer edge inward.

    Unlike a Territory it has no limit to a row, since only a quarter of it is ever dealt.
    """

    blocks: tuple[tuple[int, ...], ...] = ((),) * 6

    @classmethod
    def of(cls, blocks: Mapping[Area, Sequence[int]]) -> "Layout":
        return cls(tuple(tuple(blocks.get(area, ())) for area in AREAS))

    @cached_property
    def homes(self) -> Mapping[int, Place]:
        return {
            card: Place(area, depth)
            for area in AREAS
            for depth, card in enumerate(self.blocks[area])
        }

    @property
    def homeless(self) -> frozenset[int]:
        return ALL_CARDS.difference(self.homes)

    def without(self, card: int) -> "Layout":
        return Layout(tuple(tuple(n for n in block if n != card) for block in self.blocks))

    def with_card(self, card: int, place: Place) -> "Layout":
        """Give a card a home, or a new one. `place.depth` is counted without the card itself."""
        blocks = [list(block) for block in self.without(card).blocks]
        blocks[place.area].insert(place.depth, card)
        return Layout(tuple(map(tuple, blocks)))

    def mirrored(self) -> "Layout":
        """Left for right, as for the other playing hand."""
        return Layout(self.blocks[3:] + self.blocks[:3])


def lay_out(poems: Poems, layout: Layout, cards: Iterable[int]) -> Territory:
    """Each card at home; those without one, or whose row is full, by common practice."""
    hand = frozenset(cards)
    blocks = [[card for card in block if card in hand] for block in layout.blocks]
    if not any(blocks):
        return arrange(poems, hand)
    for left, right in zip(blocks[:3], blocks[3:], strict=True):
        while len(left) + len(right) > row_capacity(len(hand)):
            max(left, right, key=len).pop()
    territory = Territory(tuple(map(tuple, blocks)))
    for card in sorted(hand.difference(territory)):
        territory = territory.with_card(card, place_for(poems, territory, card))
    return territory


def place_by_home(
    poems: Poems, layout: Layout, territory: Territory, card: int, unread: Container[int]
) -> Place:
    """Where a card just received goes. The place always has room."""
    rest = territory.without(card) if card in territory else territory
    home = layout.homes.get(card)
    if home is None or not rest.has_room(home.area):
        return place_for(poems, rest, card, unread)
    outer = layout.blocks[home.area][: home.depth]
    behind = [depth + 1 for depth, held in enumerate(rest.blocks[home.area]) if held in outer]
    return Place(home.area, max(behind, default=0))
