"""The normal distribution over arrays, which numpy lacks."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def below(score: Floats) -> Floats:
    """The cumulative distribution, to within 0.0002."""
    return np.asarray(0.5 + 0.5 * np.tanh(score * (0.7978845608 + 0.0356774081 * score * score)))


def density(score: Floats) -> Floats:
    return np.asarray(0.3989422804 * np.exp(-0.5 * score * score))
