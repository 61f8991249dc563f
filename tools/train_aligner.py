"""Trains the aligner's starting model on the babble that `tools.test_voices` renders from Mei.

Every pass hears each verse at another speed, in another room and through another microphone.
"""

from itertools import pairwise
from pathlib import Path

import numpy as np
import soxr

from karuta_trainer.sound.align import network
from karuta_trainer.sound.align.features import BANDS, FRAME, Features, analyse, cosines
from karuta_trainer.sound.align.network import CONTEXT, Network, in_context
from karuta_trainer.sound.align.phones import BREATH, OPENING_FRAMES, SILENCE, SOUNDS, to_mora
from tools.test_voices.room import Room, recorded, with_lead_in
from tools.test_voices.takes import RATE, Take, read_takes

SIZES = (len(CONTEXT) * BANDS, 256, 192, len(SOUNDS))
ROOMS = 4
PASSES = 14
BATCH = 512
LEARNING_RATE = 0.002
DECAY = 0.05
SMOOTHING = 0.02


def main() -> None:
    chance = np.random.default_rng(0)
    takes = list(read_takes("babble"))
    rooms = [[_heard(take, chance) for take in takes] for _ in range(ROOMS)]
    layers = [
        (chance.normal(0, fan**-0.5, (fan, out)).astype(np.float32), np.zeros(out, np.float32))
        for fan, out in pairwise(SIZES)
    ]
    model = Network(layers, np.zeros(len(SOUNDS), np.float32))
    arrays = [array for layer in layers for array in layer]
    optimiser = _AdamW(arrays)
    counts = np.zeros(len(SOUNDS))
    for number in range(PASSES):
        heard = rooms[number % ROOMS]
        evened = np.concatenate([_disguised(features, chance) for features, _labels in heard])
        labels = np.concatenate([labels for _features, labels in heard])
        frames = _worth_learning(labels, chance)
        counts += np.bincount(labels[frames], minlength=len(SOUNDS))
        batches = np.array_split(frames, len(frames) // BATCH)
        right = 0
        for index, batch in enumerate(batches):
            found = model.activations(in_context(evened, batch))
            right += (found[-1].argmax(axis=1) == labels[batch]).sum()
            rate = LEARNING_RATE * (1 - (number + index / len(batches)) / PASSES)
            optimiser.step(_gradients(model, found, labels[batch]), rate)
        print(f"pass {number + 1} of {PASSES}: {right / len(frames):.1%} of frames", flush=True)
    counts[counts == 0] = counts.max()  # No consonant ever comes before ん.
    rarity = -0.7 * np.log(counts / counts.max())
    path = Path(network.__file__).with_name(network.WEIGHTS)
    np.savez_compressed(path, *(array.astype(np.float16) for array in (*arrays, rarity)))


def _heard(take: Take, chance: np.random.Generator) -> tuple[Features, np.ndarray]:
    speed = chance.uniform(0.85, 1.12)
    samples = _dulled(soxr.resample(take.samples, RATE * speed, RATE, "LQ"), chance)
    swell = chance.normal(0, chance.uniform(0, 3.5), 12)
    swell[-1] -= chance.uniform(0, 20)
    samples *= 10 ** (np.interp(np.linspace(0, 11, len(samples)), range(12), swell) / 20)
    before = chance.choice(["breath", "breath", "knock", "nothing"])
    take, noise = with_lead_in(take.moved(samples, scale=1 / speed), chance, before, longest=1.1)
    room = Room(
        echo_seconds=chance.uniform(0.15, 0.9) if chance.random() < 0.7 else 0,
        echo_db=chance.uniform(0, 14),
        noise_db=chance.uniform(13, 32) if chance.random() < 0.65 else chance.uniform(32, 80),
        noise_slope=chance.uniform(0, 2),
        mp3=False,
    )
    features = analyse(recorded(take.samples, room, chance), RATE)
    return features, _labels(take, noise, len(features.spectrum))


def _dulled(samples: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    """Mei is bright. In a duller voice the upper formants sink into the room's noise."""
    size = 1 << len(samples).bit_length()
    slope = chance.uniform(-18, 3) * np.array([0, 0.4, 0.9, 1, 0.7]) + chance.normal(0, 3, 5)
    decibels = np.interp(np.fft.rfftfreq(size, 1 / RATE), (300, 1000, 2000, 3500, 6000), slope)
    gains = (10 ** (decibels / 20)).astype(np.float32)
    return np.fft.irfft(np.fft.rfft(samples, size) * gains)[: len(samples)]


def _labels(take: Take, noise: tuple[float, float], count: int) -> np.ndarray:
    labels = np.full(count, SILENCE)
    changes = [(noise[0], BREATH), (noise[1], SILENCE)]
    for kana, start, vowel in zip(take.kana, take.morae, take.vowels, strict=True):
        mora = to_mora(kana)
        changes += zip((start, (start + vowel) / 2), mora.consonant, strict=False)
        changes += [(vowel, mora.opening), (vowel + OPENING_FRAMES * FRAME, mora.body)]
    for time, sound in [*changes, (take.end, SILENCE)]:
        labels[round(time / FRAME) :] = sound
    return labels


def _disguised(features: Features, chance: np.random.Generator) -> np.ndarray:
    """Formants and colour that drift from sound to sound, as if another mouth had made them."""
    spectrum = features.spectrum.astype(np.float32)
    count = len(spectrum)

    def drifting(terms: int, steady: float, drift: float) -> np.ndarray:
        knots = chance.normal(0, drift, (count // 12 + 2, terms)) + chance.normal(0, steady, terms)
        place = np.arange(count) / 12
        below, share = place.astype(int), (place % 1)[:, None]
        between = knots[below] * (1 - share) + knots[below + 1] * share
        return np.asarray(between @ cosines(terms).T)

    bands = np.clip(np.arange(BANDS) + drifting(7, 1.3, 1.4), 0, BANDS - 1.001)
    low, high = (np.take_along_axis(spectrum, bands.astype(int) + up, axis=1) for up in (0, 1))
    spectrum = low + (high - low) * (bands % 1) + drifting(16, 6, 5)
    spectrum += cosines(3) @ chance.normal(0, 14, 3)
    if chance.random() < 0.12:  # A recording that lacks its treble.
        spectrum[:, chance.integers(23, 31) :] -= 40
    return Features(spectrum, features.envelope).evened(round(chance.uniform(0.82, 1.08), 2))


def _worth_learning(labels: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    """The frames near a change of sound and a share of the steady ones, shuffled."""
    near = np.convolve(np.diff(labels, prepend=0) != 0, np.ones(9), "same") > 0
    return chance.permutation(np.flatnonzero(near | (chance.random(len(labels)) < 0.4)))


def _gradients(model: Network, found: list[np.ndarray], labels: np.ndarray) -> list[np.ndarray]:
    """Of the smoothed cross-entropy, for each weight and bias in order."""
    error = np.exp(found[-1] - found[-1].max(axis=1, keepdims=True))
    error = error / error.sum(axis=1, keepdims=True) - SMOOTHING / len(SOUNDS)
    error[np.arange(len(labels)), labels] -= 1 - SMOOTHING
    error /= len(labels)
    gradients: list[np.ndarray] = []
    for depth in reversed(range(len(model.layers))):
        gradients[:0] = [found[depth].T @ error, error.sum(axis=0)]
        if depth:
            error = (error @ model.layers[depth][0].T) * (found[depth] > 0)
    return gradients


class _AdamW:
    def __init__(self, arrays: list[np.ndarray]) -> None:
        self._slots = [(array, np.zeros_like(array), np.zeros_like(array)) for array in arrays]
        self._steps = 0

    def step(self, gradients: list[np.ndarray], rate: float) -> None:
        self._steps += 1
        size = rate * (1 - 0.99**self._steps) ** 0.5
        for (array, mean, square), gradient in zip(self._slots, gradients, strict=True):
            gradient += 1e-12  # Keeps a dead unit's averages out of the slow denormal range.
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            array *= 1 - rate * DECAY
            array -= size * mean / (np.sqrt(square) + 1e-8)


if __name__ == "__main__":
    main()
