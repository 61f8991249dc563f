"""A model of one reader's own sounds, learned from their verses, to correct the starting one."""

from dataclasses import dataclass

import numpy as np

from karuta_trainer.sound.align.chain import FILLER, QUIET, Chain
from karuta_trainer.sound.align.features import Features, Floats, Indices, cosines
from karuta_trainer.sound.align.network import against_best, shipped_network
from karuta_trainer.sound.align.phones import BREATH, SILENCE, SOUNDS

CEPSTRA = 12
_SIZE = 2 * CEPSTRA
_LONGEST_LESSON = (
    25  # frames from each end of a sound: a long hold teaches no more than a short one
)
_BORROWED_FRAMES = 60  # how much of its spread a sound borrows from all the others
_HALF_TRUST = 12  # examples of a sound, at which the reader's model gets half of its say
_SAY = 0.5
_SHARPNESS = 0.5


@dataclass(frozen=True, eq=False)
class Hearing:
    """By frame: the starting model's score for each sound, and cepstra with their slopes."""

    scores: Floats
    cepstra: Floats


def hear(features: Features, warp: float = 1.0) -> Hearing:
    evened = features.evened(warp)
    cepstra = evened @ cosines(CEPSTRA)
    padded = np.pad(cepstra, ((1, 1), (0, 0)), mode="edge")
    both = np.hstack([cepstra, padded[2:] - padded[:-2]])
    return Hearing(shipped_network().scores(evened).astype(np.float16), both.astype(np.float16))


class Lessons:
    """Gathers how each sound of this reader looks."""

    def __init__(self) -> None:
        self._moments = np.zeros((len(SOUNDS), _SIZE + 1, _SIZE + 1))
        self._examples = np.zeros(len(SOUNDS))

    def add(self, hearing: Hearing, chain: Chain, path: Indices) -> None:
        frames = np.pad(hearing.cepstra.astype(np.float64), ((0, 0), (0, 1)), constant_values=1)
        heard = hearing.scores.argmax(axis=1)
        for link, start, end in zip(chain.links, path, path[1:], strict=False):
            if link.sound in (QUIET, FILLER):
                for sound in (SILENCE, BREATH):
                    self._learn(sound, frames[start:end][heard[start:end] == sound])
            else:
                self._learn(link.sound, frames[start:end])

    def model(self) -> "ReaderModel":
        counts = self._moments[:, -1, -1]
        means = self._moments[:, -1, :-1] / np.maximum(counts, 1)[:, None]
        scatter = self._moments[:, :-1, :-1] - np.einsum("s,si,sj->sij", counts, means, means)
        pooled = scatter.sum(axis=0) / max(counts.sum(), 1) + 1e-3 * np.eye(_SIZE)
        spread = (scatter + _BORROWED_FRAMES * pooled) / (counts + _BORROWED_FRAMES)[:, None, None]
        roots = np.linalg.cholesky(np.linalg.inv(spread))
        return ReaderModel(
            whitening=np.hstack(list(roots)).astype(np.float32),
            centres=np.einsum("si,sij->sj", means, roots).ravel().astype(np.float32),
            heights=np.log(np.diagonal(roots, axis1=1, axis2=2)).sum(axis=1).astype(np.float32),
            say=(_SAY * self._examples / (self._examples + _HALF_TRUST)).astype(np.float32),
        )

    def _learn(self, sound: int, frames: Floats) -> None:
        if len(frames) > 2 * _LONGEST_LESSON:
            frames = np.vstack([frames[:_LONGEST_LESSON], frames[-_LONGEST_LESSON:]])
        self._moments[sound] += frames.T @ frames
        self._examples[sound] += bool(len(frames))


@dataclass(frozen=True, eq=False)
class ReaderModel:
    """One full-covariance Gaussian for each sound. A sound seldom heard has little `say`."""

    whitening: Floats
    centres: Floats
    heights: Floats
    say: Floats

    def scores(self, hearing: Hearing) -> Floats:
        """Both models together, against each frame's best sound."""
        offsets = hearing.cepstra.astype(np.float32) @ self.whitening - self.centres
        offsets = offsets.reshape(len(offsets), len(SOUNDS), _SIZE)
        own = self.heights - np.einsum("tsi,tsi->ts", offsets, offsets) / 2
        own = against_best(_SHARPNESS * own)
        return against_best((1 - self.say) * hearing.scores + self.say * own)

    def reheard(self, hearing: Hearing) -> Hearing:
        return Hearing(self.scores(hearing), hearing.cepstra)
