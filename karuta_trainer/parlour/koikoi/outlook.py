"""The chance of winning a match from the totals between two rounds, for equal players."""

from functools import cache
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from karuta_trainer.parlour.koikoi.match import View
from karuta_trainer.parlour.koikoi.yaku import Table

# Roughly what a round pays its winner, and how often, between computer players.
_POTS = {
    0: 0.07, 1: 0.13, 2: 0.12, 4: 0.08, 5: 0.07, 6: 0.06, 8: 0.05,
    10: 0.07, 12: 0.09, 14: 0.06, 16: 0.04, 20: 0.05, 24: 0.03, 30: 0.08,
}  # fmt: skip
# How far a Classic lead must grow, with one round left, to make the odds e times better.
_CLASSIC_SPREAD = 3.5


def winning_chances(view: View, gains: NDArray[np.int64]) -> NDArray[np.float64]:
    """For each way that this round may end: points to the mover, or negative for the rival's."""
    target = view.rules.target
    if view.rules.table is Table.STANDARD and target is not None:
        own = np.minimum(view.total + np.maximum(gains, 0), target)
        rival = np.minimum(view.rival_total - np.minimum(gains, 0), target)
        return np.asarray(_race(target, view.later_rounds)[own, rival])
    lead = view.total - view.rival_total + gains
    if not view.later_rounds:
        return _as_it_stands(lead)
    spread = 2 * _CLASSIC_SPREAD * sqrt(view.later_rounds)
    return np.asarray((np.tanh(lead / spread) + 1) / 2)


def _as_it_stands(lead: NDArray[np.int64]) -> NDArray[np.float64]:
    return np.asarray((np.sign(lead) + 1) / 2)


@cache
def _race(target: int, rounds: int) -> NDArray[np.float64]:
    """Indexed by the mover's total and the rival's."""
    totals = np.arange(target + 1)
    if not rounds:
        return _as_it_stands(totals[:, None] - totals)
    later = _race(target, rounds - 1)
    table = np.zeros_like(later)
    for pot, share in _POTS.items():
        raised = np.minimum(totals + pot, target)
        table += share / 2 * (later[raised, :] + later[:, raised])
    table[target, :], table[:, target] = 1, 0
    return table
