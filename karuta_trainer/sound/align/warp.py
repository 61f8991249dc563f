"""Finds by how much a reader's formants must be moved for the starting model to know them."""

from collections.abc import Iterable

from karuta_trainer.sound.align.adaptation import hear
from karuta_trainer.sound.align.features import Features, Span
from karuta_trainer.sound.align.search import Search

WARPS = (1.0, 1.13, 1.27)

_SAMPLES = 8
_LONGEST_SAMPLE = 40.0  # seconds


def best_warp(recordings: Iterable[Features], search: Search) -> float:
    """The one at which a few of the recordings each sound most like one poem and no other."""
    voiced = [features for features in recordings if not features.silent]
    spread = voiced[:: len(voiced) // _SAMPLES + 1]
    samples = [features.cut(Span(0, _LONGEST_SAMPLE)) for features in spread]

    def confusion(warp: float) -> float:
        rankings = (search.rank(hear(one, warp)) for one in samples if not one.silent)
        return sum(ranking.guesses[0].cost / ranking.field for ranking in rankings)

    return min(WARPS, key=confusion)
