"""Writes a voice folder: an Opus file for each verse, and voice.json with the marks."""

import json
import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import soundfile

from tools.chant.envelope import SAMPLE_RATE
from tools.chant.hts import BuildError
from tools.chant.render import Verse

_COMPRESSION = 0.9


def write_voice(folder: Path, name: str, credit: str, verses: Iterable[Verse]) -> None:
    """Nothing in `folder` changes until every verse is ready."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".building-") as scratch:
        marks = {verse.name: _write_verse(Path(scratch), verse) for verse in verses}
        rows = ",\n".join(f'"{key}": {json.dumps(marks[key])}' for key in sorted(marks))
        head = json.dumps({"format": 1, "name": name, "credit": credit}, ensure_ascii=False)
        table = f'{head[:-1]}, "verses": {{\n{rows}\n}}}}\n'  # a line a verse, for short diffs
        Path(scratch, "voice.json").write_text(table, encoding="utf-8")
        for file in sorted(Path(scratch).iterdir()):
            file.replace(folder / file.name)


def _write_verse(folder: Path, verse: Verse) -> dict[str, object]:
    if np.abs(verse.samples).max() >= 1:
        raise BuildError(f"Verse {verse.name} would clip. Choose a higher note or another voice.")
    file = f"{verse.name}.opus"
    soundfile.write(
        folder / file,
        verse.samples,
        SAMPLE_RATE,
        format="OGG",
        subtype="OPUS",
        compression_level=_COMPRESSION,
    )
    return {"file": file, "morae": verse.morae, "vowels": verse.vowels, "end": verse.end}
