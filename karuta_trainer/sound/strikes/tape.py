"""A sound file of any length, rate and format, read a piece at a time at the analysis rate."""

from collections import deque
from collections.abc import Generator
from itertools import chain
from pathlib import Path

import numpy as np
import soundfile
import soxr

from karuta_trainer.reasons import KarutaError
from karuta_trainer.sound.strikes.signals import ANALYSIS_RATE, count
from karuta_trainer.sound.voice import Samples

Blocks = Generator[tuple[float, Samples], None, None]

_KEPT_BEHIND = count(45)
_BLOCK_FRAMES = 1 << 16
_LOWEST_RATE = 4000


class Tape:
    """Only the last piece and a little before it stay in memory. Going further back rewinds."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._blocks = _at_analysis_rate(path)
        self._held: deque[Samples] = deque()
        self._first = self._end = 0
        self.piece(0, 0.1)
        if not self._end:
            raise KarutaError("strikes.not_sound", path=path)

    def piece(self, start: float, end: float) -> Samples:
        """From a second that is not negative. It is shorter where the file ends."""
        first, last = count(start), count(end)
        if first < self._first:
            self.close()
            self._blocks = _at_analysis_rate(self.path)
            self._first = self._end = 0
        while self._end < last and (block := next(self._blocks, None)) is not None:
            self._held.append(block)
            self._end += len(block)
            while self._held and self._first + len(self._held[0]) < first - _KEPT_BEHIND:
                self._first += len(self._held.popleft())
        held = np.concatenate([np.zeros(0, np.float32), *self._held])
        return held[first - self._first : max(first, last) - self._first].copy()

    def close(self) -> None:
        self._blocks.close()
        self._held.clear()


def _at_analysis_rate(path: Path) -> Generator[Samples, None, None]:
    stream = None
    for rate, frames in _decoded(path):
        if rate < _LOWEST_RATE:
            raise KarutaError("strikes.not_sound", path=path)
        stream = stream or soxr.ResampleStream(rate, ANALYSIS_RATE, 1)
        mix = np.full(frames.shape[1], 1 / frames.shape[1], np.float32)
        yield stream.resample_chunk(np.nan_to_num(frames, posinf=0, neginf=0) @ mix)
    if stream is not None:
        yield stream.resample_chunk(np.zeros(0, np.float32), last=True)


def _decoded(path: Path) -> Blocks:
    """The rate, and frames by channels. A file that was cut off gives what it has."""
    if not path.exists():
        raise KarutaError("file.not_found", path=path)
    try:
        with soundfile.SoundFile(path) as file:
            if file.format != "MP3":  # libsndfile's MP3 decoder glitches between blocks.
                while len(frames := _next_frames(file)):
                    yield file.samplerate, frames
                return
    except (OSError, TypeError, soundfile.SoundFileError):
        pass  # It may yet be a phone's M4A.
    yield from _decoded_by_ffmpeg(path)


def _next_frames(file: soundfile.SoundFile) -> Samples:
    try:
        return np.asarray(file.read(_BLOCK_FRAMES, dtype="float32", always_2d=True))
    except soundfile.SoundFileError:
        return np.zeros((0, 1), np.float32)


def _decoded_by_ffmpeg(path: Path) -> Blocks:
    import av

    # Only plain sound and video files: a playlist would make FFmpeg open what it names.
    plain = {"format_whitelist": "mp3,mov,aac,matroska,ogg,wav,asf,amr,caf,flac"}
    try:
        with path.open("rb") as file, av.open(file, "r", options=plain) as container:
            floats = av.AudioResampler("fltp", frame_size=_BLOCK_FRAMES // 4)
            for frame in chain(container.decode(audio=0), [None]):
                for block in floats.resample(frame):
                    yield block.sample_rate, block.to_ndarray().T.astype(np.float32)
    except (OSError, IndexError, ValueError, av.FFmpegError):
        return
