"""The one door through which every mode gets its voice."""

from pathlib import Path

from karuta_trainer.reasons import KarutaError
from karuta_trainer.sound.voice import MANIFEST, SHIPPED, FolderVoice, Voice, shipped_voice


def voices_folder(home: Path) -> Path:
    """Where a player's own voices lie, a folder each."""
    return home / "voices"


def voice_names(home: Path) -> list[str]:
    """The shipped voice, then the player's own in alphabetical order."""
    own = {manifest.parent.name for manifest in voices_folder(home).glob(f"[!.]*/{MANIFEST}")}
    return [SHIPPED, *sorted(own - {SHIPPED})]


def open_voice(name: str | None, home: Path) -> Voice:
    if name is None or name == SHIPPED:
        return shipped_voice()
    names = voice_names(home)
    if name not in names:
        raise KarutaError("sound.voice_unknown", name=name, known=", ".join(names))
    return FolderVoice(voices_folder(home) / name)
