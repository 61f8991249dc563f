"""Decodes a recording in any common format, and notices one that was cut off."""

import io
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
import soundfile

from karuta_trainer.reasons import KarutaError
from karuta_trainer.sound.importing.tracks import Track
from karuta_trainer.sound.voice import LONGEST_FILE, Samples

_FOR_SOUNDFILE = (b"RIFF", b"RF64", b"fLaC", b"OggS", b"FORM")
# Only plain sound files: FFmpeg would also follow a playlist to other files and to the network.
_PLAIN_FILES = {
    "format_whitelist": "mp3,mov,aac,wav,flac,ogg,aiff,caf,matroska,asf",
    "protocol_whitelist": "none",
}
_RATES = range(4000, 384_001)
_MOST_SAMPLES = 96_000 * LONGEST_FILE
_UNKNOWN_SIZE = 0x7FFF0000  # A WAV file written to a pipe claims at least this.
_SHORTFALL = 0.25
_BLOCK = 1 << 16
_OGG_HEADER = 27


def read_sound(track: Track) -> tuple[Samples, int]:
    """Mono samples and their rate."""
    content = track.read()
    if _wav_is_cut(content) or _ogg_is_cut(content):
        raise KarutaError("voices.file_cut", file=track.name)
    file = _opened(content)
    return _by_ffmpeg(track.name, content) if file is None else _by_soundfile(track.name, file)


def _opened(content: bytes) -> Any:
    try:
        file = soundfile.SoundFile(io.BytesIO(content)) if content[:4] in _FOR_SOUNDFILE else None
    except soundfile.SoundFileError:
        return None
    # A file that was streamed states no length, and only FFmpeg reads it to its end.
    return file if file is not None and 0 < file.frames < 1 << 40 else None


def _by_soundfile(name: str, file: Any) -> tuple[Samples, int]:
    def blocks() -> Iterator[Samples]:
        while len(block := file.read(_BLOCK, dtype="float32", always_2d=True)):
            yield block.T

    with file:
        try:
            samples = _mono(name, blocks(), file.samplerate)
        except soundfile.SoundFileError:
            raise KarutaError("voices.file_cut", file=name) from None
        if len(samples) < file.frames - _SHORTFALL * file.samplerate:
            raise KarutaError("voices.file_cut", file=name)
        return samples, file.samplerate


def _by_ffmpeg(name: str, content: bytes) -> tuple[Samples, int]:
    import av

    try:
        container = av.open(
            io.BytesIO(content), "r", container_options=_PLAIN_FILES, metadata_errors="ignore"
        )
    except (av.FFmpegError, ValueError, OSError):
        if content[4:8] == b"ftyp":  # An M4A file's index is often its last part.
            raise KarutaError("voices.file_cut", file=name) from None
        raise KarutaError("voices.file_not_sound", file=name) from None
    with container:
        if not container.streams.audio or not container.streams.audio[0].codec_context:
            raise KarutaError("voices.file_not_sound", file=name)
        stream = container.streams.audio[0]
        rate = stream.rate
        floats = av.AudioResampler("fltp", rate=rate)
        try:
            frames = chain(container.decode(stream), [None])
            blocks: Any = (out.to_ndarray() for frame in frames for out in floats.resample(frame))
            samples = _mono(name, blocks, rate)
        except (av.FFmpegError, ValueError, OSError):
            raise KarutaError("voices.file_cut", file=name) from None
        stated = float((stream.duration or 0) * (stream.time_base or 0))
        exact = "mov" in container.format.name or _mp3_states_length(content)
        if exact and len(samples) / rate < stated - _SHORTFALL:
            raise KarutaError("voices.file_cut", file=name)
        return samples, rate


def _mono(name: str, blocks: Iterator[Samples], rate: int) -> Samples:
    """Each block has a row for each channel."""
    if rate not in _RATES:
        raise KarutaError("voices.file_not_sound", file=name)
    mixed, first, length = [np.zeros(0, np.float32)], [np.zeros(0, np.float32)], 0
    for block in blocks:
        length += block.shape[1]
        if length > min(LONGEST_FILE * rate, _MOST_SAMPLES):
            raise KarutaError("voices.file_long", file=name, minutes=round(LONGEST_FILE / 60))
        block = np.nan_to_num(block, posinf=0, neginf=0)
        first.append(block[0].copy())
        mixed.append(first[-1] if len(block) == 1 else block.mean(axis=0))
    # Channels wired in opposite phase cancel when they are mixed.
    cancelled = sum(float(b @ b) for b in mixed) < sum(float(b @ b) for b in first) / 10
    return np.concatenate(first if cancelled else mixed)


def _wav_is_cut(content: bytes) -> bool:
    at = 12
    while content[:4] == b"RIFF" and at + 8 <= len(content):
        size = int.from_bytes(content[at + 4 : at + 8], "little")
        if content[at : at + 4] == b"data":
            return len(content) + 64 < at + 8 + size and size < _UNKNOWN_SIZE
        at += 8 + size + size % 2
    return False


def _ogg_is_cut(content: bytes) -> bool:
    at = 0
    while content[at : at + 4] == b"OggS":
        table = at + _OGG_HEADER
        count = content[table - 1] if table <= len(content) else 0
        at = table + count + sum(content[table : table + count])
    return at > len(content)


def _mp3_states_length(content: bytes) -> bool:
    """Without this header, a length is only a guess from the bit rate."""
    tag = sum(byte << 7 * place for place, byte in enumerate(content[9:5:-1]))
    start = tag + 10 if content[:3] == b"ID3" else 0
    return any(mark in content[start : start + 64] for mark in (b"Xing", b"Info", b"VBRI"))
