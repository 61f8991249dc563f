"""Reads the gettext files. polib takes five times as long, which the home screen's start feels.

A test holds this to polib's reading of every file.
"""

import json
import re
from collections.abc import Iterator

_TEXT = r'((?: *".*"\n)+)'
_ENTRY = re.compile(rf"^(?:msgctxt{_TEXT})?msgid{_TEXT}msgstr{_TEXT}", re.MULTILINE)


def entries(source: str) -> Iterator[tuple[str, str, str]]:
    """Each entry's context (empty if it has none), message and translation."""
    for context, message, translation in _ENTRY.findall(source + "\n"):
        yield _unquoted(context), _unquoted(message), _unquoted(translation)


def _unquoted(lines: str) -> str:
    text = lines.strip().replace('"\n"', "")[1:-1]
    return json.loads(f'"{text}"') if "\\" in text else text
