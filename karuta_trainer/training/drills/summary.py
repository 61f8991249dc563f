"""What a run's answers add up to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import median

from karuta_trainer.rules.board import Board, Side
from karuta_trainer.rules.swing import InputKind
from karuta_trainer.training.answer import Answer, Verdict

SPLIT = 10  # Cards between split times.
_ENOUGH_TO_COMPARE = 3


@dataclass(frozen=True)
class Pace:
    """The times made with one kind of input, in milliseconds. `lost` is the slowest card's."""

    median: float
    count: int
    slowest: int | None
    lost: float


def right_count(answers: Sequence[Answer]) -> int:
    return sum(answer.verdict is Verdict.RIGHT for answer in answers)


def missed_cards(answers: Sequence[Answer]) -> list[int]:
    """Each once, in the order in which they went wrong. A touched ghost is one of them."""
    return list(dict.fromkeys(a.poem for a in answers if a.verdict is not Verdict.RIGHT))


def paces(answers: Sequence[Answer]) -> dict[InputKind, Pace]:
    times: dict[InputKind, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for answer in answers:
        if answer.milliseconds is not None:
            times[answer.input_kind][answer.poem].append(answer.milliseconds)
    found = {}
    for kind, by_card in times.items():
        every = [time for card_times in by_card.values() for time in card_times]
        slowest = max(by_card, key=lambda card: median(by_card[card]))
        lost = median(by_card[slowest]) - median(every)
        telling = len(by_card) >= _ENOUGH_TO_COMPARE and lost >= 1
        found[kind] = Pace(median(every), len(every), slowest if telling else None, lost)
    return found


def splits(answers: Sequence[Answer]) -> dict[int, float]:
    """The running time after every tenth card, and after the last."""
    totals = accumulate(answer.seconds or 0.0 for answer in answers)
    return {
        count: total
        for count, total in enumerate(totals, 1)
        if count % SPLIT == 0 or count == len(answers)
    }


def out_of_order(dealt: Board, rebuilt: Board) -> frozenset[int]:
    """Cards in the right half-row that stand wrongly among the others that are."""
    return frozenset(
        card
        for side in Side
        for truth, given in zip(dealt[side].blocks, rebuilt[side].blocks, strict=True)
        for card, there in zip(
            [card for card in truth if card in given],
            [card for card in given if card in truth],
            strict=True,
        )
        if card != there
    )
