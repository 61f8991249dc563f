"""The shipped files, checked against their sound and not against the builder."""

import json
from functools import cache
from itertools import accumulate

import numpy as np
import pytest
import soundfile

from karuta_trainer.resources import data_folder, load_poems
from karuta_trainer.rules.kana import split_morae
from karuta_trainer.rules.kimariji import deciding_length

FOLDER = data_folder("audio") / "chant"
VOICE = json.loads((FOLDER / "voice.json").read_text(encoding="utf-8"))
MARKS = VOICE["verses"]
POEMS = load_poems()
RATE = 24_000
NOTE_HZ = 262
RUN_ON = {11, 15, 31, 50, 64, 76}
UPPER = [f"{number:03}_1" for number in range(101)]
LOWER = [f"{number:03}_2" for number in range(101)]
SAMPLED = ["000_1", "004_1", "031_1", "093_1", "000_2", "021_2", "048_2", "099_2"]


def phrases(name):
    reading = POEMS[int(name[:3])].reading
    return [split_morae(phrase) for phrase in (reading[:3] if name in UPPER else reading[3:])]


def morae(name):
    return [mora for phrase in phrases(name) for mora in phrase]


@cache
def decoded(name):
    """Whole for the sampled verses; of the rest, as far as any kimariji reaches."""
    frames = -1 if name in SAMPLED else int(1.5 * RATE)
    return soundfile.read(FOLDER / MARKS[name]["file"], frames, dtype="float32")[0]


def sound(name, start, end):
    return decoded(name)[round(start * RATE) : round(end * RATE)]


def decibels(samples):
    return 10 * np.log10(np.mean(samples**2) + 1e-12)


def semitones(name, start, length=0.04):
    """The pitch against the chant's note, by autocorrelation."""
    samples = sound(name, start, start + length)
    likeness = np.correlate(samples, samples, "full")[len(samples) - 1 :]
    shortest, longest = RATE // 320, RATE // 140
    lag = shortest + int(np.argmax(likeness[shortest:longest]))
    before, peak, after = likeness[lag - 1 : lag + 2]
    return 12 * np.log2(RATE / (lag + (before - after) / (before - 2 * peak + after) / 2) / NOTE_HZ)


def test_the_table_lists_every_verse_with_the_credit():
    assert (VOICE["format"], VOICE["name"]) == (1, "chant")
    assert "CC BY 3.0" in VOICE["credit"]
    assert sorted(MARKS) == sorted(UPPER + LOWER)
    assert {file.name for file in FOLDER.iterdir()} == {"voice.json"} | {f"{n}.opus" for n in MARKS}


def test_each_file_is_mono_opus_that_ends_just_after_its_sound():
    for name, marks in MARKS.items():
        info = soundfile.info(FOLDER / marks["file"])
        assert (info.subtype, info.channels, info.samplerate) == ("OPUS", 1, RATE), name
        assert 0 <= info.duration - marks["end"] < 0.1, name


def test_each_mora_has_its_marks_in_order():
    for name, marks in MARKS.items():
        ends = [*marks["morae"][1:], marks["end"]]
        rows = zip(morae(name), marks["morae"], marks["vowels"], ends, strict=True)
        for mora, start, vowel, end in rows:
            assert start <= vowel < end - 0.055, (name, mora)
            assert (vowel == start) == (mora in "あいうえおん"), (name, mora)


def test_the_cadence_is_six_seconds_then_five_and_three():
    for name in UPPER:
        assert MARKS[name]["end"] - MARKS[name]["morae"][0] == pytest.approx(6), name
    for name in LOWER:
        marks = MARKS[name]
        assert marks["vowels"][-1] - marks["morae"][0] == pytest.approx(5), name
        assert marks["end"] - marks["vowels"][-1] == pytest.approx(3), name


def test_the_first_phrase_ends_in_a_hold_except_in_the_six_oyama_cards():
    for number, name in enumerate(UPPER):
        lengths = np.diff(MARKS[name]["morae"])[: len(phrases(name)[0])]
        assert lengths[:-1].max() < 0.3, name
        assert lengths[-1] < 0.3 if number in RUN_ON else lengths[-1] > 0.6, name


def test_every_verse_becomes_audible_at_its_first_mark():
    for name, marks in MARKS.items():
        start = marks["morae"][0]
        assert decibels(sound(name, 0, start - 0.008)) < -65, name
        assert decibels(sound(name, start, start + 0.015)) > -55, name


def test_stops_fall_silent_after_their_mark_and_vowels_sound_after_theirs():
    closures = 0
    for name in UPPER:
        rows = zip(morae(name), MARKS[name]["morae"], MARKS[name]["vowels"], strict=True)
        for place, (mora, start, vowel) in enumerate(list(rows)[:5]):
            sung = decibels(sound(name, vowel + 0.03, vowel + 0.055))
            assert sung > -36, (name, mora)
            if place and mora in "かきくけこたてと":
                closures += 1
                assert decibels(sound(name, start + 0.018, start + 0.028)) < sung - 15, (name, mora)
    assert closures > 50


@pytest.mark.parametrize("name", SAMPLED)
def test_each_phrase_starts_low_and_rises_to_one_level_note(name):
    starts = [0, *accumulate(len(phrase) for phrase in phrases(name)[:-1])]
    low = {starts[0], starts[-1]} if int(name[:3]) in RUN_ON else set(starts)
    for place, vowel in enumerate(MARKS[name]["vowels"]):
        if place in low:
            assert semitones(name, vowel + 0.025) == pytest.approx(-8, abs=0.7), place
        elif place - 1 not in low:
            assert semitones(name, vowel + 0.04) == pytest.approx(0, abs=0.5), place


@pytest.mark.parametrize("name", [name for name in SAMPLED if name in LOWER])
def test_the_last_vowel_is_held_with_vibrato_and_fades(name):
    held, end = MARKS[name]["vowels"][-1] + 0.5, MARKS[name]["end"]
    pitch = np.array([semitones(name, held + step / 50, 0.025) for step in range(50)])
    swing = np.abs(np.fft.rfft(pitch - pitch.mean())) / 25
    assert swing.argmax() == 6
    assert swing.max() == pytest.approx(0.5, abs=0.15)
    assert decibels(sound(name, end - 0.05, end)) < decibels(sound(name, held, held + 1)) - 20


def test_poems_with_one_opening_are_one_sound_until_they_part():
    pairs = [(poem.number, *rival) for poem in POEMS for rival in POEMS.rivals(poem.number)]
    assert len(pairs) == 2 * 271
    for number, rival, shared in pairs:
        first, second = UPPER[number], UPPER[rival]
        assert MARKS[first]["morae"][: shared + 1] == MARKS[second]["morae"][: shared + 1]
        parting = MARKS[first]["morae"][shared]
        # Opus overlaps its packets by 6.5 ms.
        same = parting - 0.007
        assert np.array_equal(sound(first, 0, same), sound(second, 0, same)), (number, rival)
        after = sound(first, parting, parting + 0.15) - sound(second, parting, parting + 0.15)
        assert decibels(after) > -40, (number, rival)


def test_every_deciding_mora_is_equally_loud():
    levels = []
    for poem in POEMS:
        name = UPPER[poem.number]
        vowel = MARKS[name]["vowels"][deciding_length(POEMS, poem.number) - 1]
        levels.append(decibels(sound(name, vowel + 0.03, vowel + 0.06)))
    assert max(levels) - min(levels) < 12
