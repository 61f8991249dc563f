"""The kimariji tree: how the poems part from one another, mora by mora."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby

from karuta_trainer.rules.cardset import opening_order
from karuta_trainer.rules.poems import ALL_CARDS, Poems


@dataclass(frozen=True)
class Branch:
    """The `cards` that share their first `length` morae. For a lone card, that is its kimariji."""

    length: int
    cards: tuple[int, ...]
    branches: tuple["Branch", ...] = ()


def kimariji_tree(poems: Poems, cards: Collection[int] = ALL_CARDS) -> tuple[Branch, ...]:
    """A branch for each first sound, むすめふさほせ first."""
    ordered = sorted(cards, key=lambda card: opening_order("".join(poems[card].upper_morae)))
    return _parted_at(poems, tuple(ordered), 1)


def _parted_at(poems: Poems, cards: tuple[int, ...], length: int) -> tuple[Branch, ...]:
    groups = groupby(cards, key=lambda card: poems[card].upper_morae[:length])
    return tuple(_branch(poems, tuple(group), length) for _opening, group in groups)


def _branch(poems: Poems, cards: tuple[int, ...], length: int) -> Branch:
    if len(cards) == 1:
        return Branch(length, cards)
    branches = _parted_at(poems, cards, length + 1)
    return branches[0] if len(branches) == 1 else Branch(length, cards, branches)
