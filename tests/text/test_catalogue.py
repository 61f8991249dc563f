import ast
from collections import Counter
from string import Formatter

import polib
import pytest
from fontTools.ttLib import TTFont

from karuta_trainer import text
from karuta_trainer.reasons import KarutaError, reason
from karuta_trainer.resources import font_file
from karuta_trainer.text import po_file
from karuta_trainer.text.catalogue import CATALOGUE_FOLDER
from tests.text.messages import SOURCE, used_in_source


@pytest.fixture(scope="module")
def entries():
    return [e for path in sorted(CATALOGUE_FOLDER.glob("*.po")) for e in polib.pofile(str(path))]


@pytest.fixture(scope="module")
def used():
    return used_in_source()


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def places(calls):
    return sorted({str(path) for path, _ in calls})


def test_every_message_and_reason_has_an_entry(entries, used):
    messages, codes = used
    known_messages = {e.msgid for e in entries if not e.msgctxt}
    known_codes = {e.msgctxt for e in entries}
    assert {m: places(c) for m, c in messages.items() if m not in known_messages} == {}
    assert {code: places(c) for code, c in codes.items() if code not in known_codes} == {}


def test_the_files_are_read_as_polib_reads_them(entries):
    source = "".join(p.read_text(encoding="utf-8") for p in sorted(CATALOGUE_FOLDER.glob("*.po")))
    assert list(po_file.entries(source)) == [(e.msgctxt or "", e.msgid, e.msgstr) for e in entries]


def test_every_entry_is_used(entries, used):
    messages, codes = used
    unused = [
        e for e in entries if (e.msgctxt or e.msgid) not in (codes if e.msgctxt else messages)
    ]
    assert [e.msgctxt or e.msgid for e in unused] == []


def test_no_entry_stands_twice(entries):
    counts = Counter(e.msgctxt or e.msgid for e in entries)
    assert [key for key, count in counts.items() if count > 1] == []


def test_japanese_fills_the_same_placeholders(entries):
    wrong = [e for e in entries if not e.msgstr or placeholders(e.msgid) != placeholders(e.msgstr)]
    assert [e.msgid for e in wrong] == []


def test_calls_give_every_placeholder(entries, used):
    messages, codes = used
    short = []
    for entry in entries:
        for path, call in (codes if entry.msgctxt else messages).get(
            entry.msgctxt or entry.msgid, ()
        ):
            given = {keyword.arg for keyword in call.keywords}
            if call.func.id == "ngettext":
                given.add("count")
            if call.func.id != "N_" and None not in given and placeholders(entry.msgid) - given:
                short.append((str(path), call.lineno))
    assert short == []


def test_the_shipped_font_has_every_character_shown(entries, poems):
    shown = "".join(e.msgid + e.msgstr for e in entries)
    for poem in (poems[0], *poems):
        shown += "".join((poem.poet, poem.poet_reading, *poem.text, *poem.kana, *poem.reading))
    for path in SOURCE.rglob("*.py"):
        if "ui" in path.parts or "activities" in path.parts:
            nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            shown += "".join(str(n.value) for n in nodes if isinstance(n, ast.Constant))
    covered = TTFont(font_file()).getBestCmap()
    assert {char for char in shown if char.isprintable() and ord(char) not in covered} == set()


def test_reasons_are_worded_in_the_chosen_language():
    error = KarutaError("cardset.unknown", token="{ぬ}")
    assert "“{ぬ}” names no poem" in text.word(error)
    text.set_language("ja")
    assert "「{ぬ}」" in text.word(error)
    assert text.word(reason("ruling.no_send", why=reason("ruling.ghost"))).startswith("空札")
    assert text.ngettext("{count} card", "{count} cards", 1) == "1枚"


@pytest.mark.parametrize(("name", "code"), [("ja_JP.UTF-8", "ja"), ("de_DE", "en"), ("C", "en")])
def test_the_system_language_is_followed(monkeypatch, name, code):
    for variable in ("KARUTA_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", name)
    assert text.system_language() == code
