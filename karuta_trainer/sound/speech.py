"""The system's speech, through pyttsx3, as samples for our own speaker.

The engine runs in a process of its own, so one that hangs or crashes costs only a wait. Every
call blocks until that process ends: make it off the interface's thread.
"""

import json
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from karuta_trainer.reasons import KarutaError
from karuta_trainer.sound.voice import Samples

WORKER = (sys.executable, "-P", str(Path(__file__).with_name("speech_worker.py")))
PATIENCE = 20.0
_PATIENCE_PER_TEXT = 2.0
_QUIET = 1e-3
# Windows may report no language, but names it: "Microsoft Haruka Desktop - Japanese".
_LANGUAGE_NAMES = {"ja": "japanese", "en": "english"}


@dataclass(frozen=True)
class SystemVoice:
    id: str
    name: str
    languages: tuple[str, ...]

    def speaks(self, language: str) -> bool:
        codes = {code.lower().replace("_", "-").split("-")[0] for code in self.languages}
        return language in codes or _LANGUAGE_NAMES.get(language, "\0") in self.name.lower()


def system_voices() -> list[SystemVoice]:
    """The system's usual voice first. Empty where there is no working engine."""
    with suppress(KarutaError), TemporaryDirectory(prefix="karuta-speech-") as folder:
        listed = _run(Path(folder), {"texts": []})
        return [SystemVoice(each["id"], each["name"], tuple(each["languages"])) for each in listed]
    return []


def voice_for(language: str) -> SystemVoice | None:
    """A voice for "ja" or "en", if the system has one."""
    return next((voice for voice in system_voices() if voice.speaks(language)), None)


def has_japanese_voice() -> bool:
    return voice_for("ja") is not None


def speak(texts: Sequence[str], voice: SystemVoice, rate: int | None = None) -> list[Samples]:
    """Mono samples at `RATE` for each text. `rate` is in words a minute.

    Give Japanese as kana spelled by sound: some engines read no kanji, and は only as "ha".
    """
    from karuta_trainer.sound.decode import decode

    with TemporaryDirectory(prefix="karuta-speech-") as name:
        folder = Path(name)
        _run(folder, {"texts": list(texts), "voice": voice.id, "rate": rate})
        try:
            sounds = [decode(folder / f"{index}.wav") for index in range(len(texts))]
        except KarutaError as error:
            raise KarutaError("speech.silent", name=voice.name) from error
    if not all((abs(sound) > _QUIET).any() for sound in sounds):
        raise KarutaError("speech.silent", name=voice.name)
    return sounds


def _run(folder: Path, request: dict[str, Any]) -> Any:
    """The worker's list of voices. Its sound files are left in `folder`."""
    seconds = PATIENCE + _PATIENCE_PER_TEXT * len(request["texts"])
    try:
        subprocess.run(
            [*WORKER, str(folder)],
            input=json.dumps(request).encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=seconds,
            check=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        return json.loads((folder / "voices.json").read_bytes())
    except subprocess.TimeoutExpired:
        raise KarutaError("speech.hung", seconds=round(seconds)) from None
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        raise KarutaError("speech.no_engine") from error
