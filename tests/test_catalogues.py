"""The gettext catalogues: their form, their cache, their upkeep, and whose language it is."""

import asyncio
import re
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from babel.numbers import format_decimal, format_percent

from phrases import placeholders, update
from rixe.sim.interface.narration import counted
from rixe.sim.language import catalogues
from rixe.sim.language.catalogues import book, catalogue_files, forms_of, keys_of, number_of, read_catalogue
from rixe.sim.language.translation import figure, in_this_language, language, speaking, tr

HEADER = r"""msgid ""
msgstr ""
"Language: fr\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"
"Content-Type: text/plain; charset=utf-8\n"

"""
SAMPLE = """#: sim/fluid/narration.py
msgid "Ready?"
msgstr "Prêt ?"

#: sim/fluid/narration.py
msgid "{count} arrow"
msgid_plural "{count} arrows"
msgstr[0] "{count} flèche"
msgstr[1] "{count} flèches"

# Agrees with {left}
#: sim/fluid/narration.py
msgid "{count} shot, {left} left"
msgid_plural "{count} shot, {left} left"
msgstr[0] "{count} de moins, {left} restante"
msgstr[1] "{count} de moins, {left} restantes"

msgid "Not yet"
msgstr ""
"""


@pytest.fixture(scope="module")
def shipped():
    return [message for path in catalogue_files("fr") for message in read_catalogue(path) if message.id]


@pytest.fixture
def sample(tmp_path, monkeypatch):
    """A catalogue that stands for all the French, with a cache of its own."""
    path = tmp_path / "fr" / "common.po"
    path.parent.mkdir()
    path.write_text(HEADER + SAMPLE, encoding="utf-8")
    monkeypatch.setattr(catalogues, "PHRASES", tmp_path)
    monkeypatch.setenv("RIXE_CACHE", str(tmp_path / "cache"))
    book.cache_clear()
    yield path
    book.cache_clear()


def _ready():
    """As a new process would say it."""
    book.cache_clear()
    with speaking("fr"):
        return tr("Ready?")


def test_no_phrase_is_given_twice(shipped):
    assert [key for key, count in Counter(key for one in shipped for key in keys_of(one)).items() if count > 1] == []
    # Babel silently merges the twins of one file, which gettext's own tools refuse.
    texts = [path.read_text(encoding="utf-8") for path in catalogue_files("fr")]
    assert sum(text.count("\nmsgid ") - 1 for text in texts) == len(shipped)


def test_a_phrase_has_the_placeholders_of_its_template(shipped):
    for message in shipped:
        english, french = forms_of(message.id), forms_of(message.string)
        assert list(map(placeholders, french)) == list(map(placeholders, english)), message.id


def test_a_plural_agrees_with_one_of_its_placeholders(shipped):
    plurals = [message for message in shipped if message.pluralizable and message.context != "click"]
    assert plurals
    assert [one.id for one in plurals if number_of(one) not in dict(placeholders(one.id[1]))] == []


def test_a_phrase_agrees_with_its_number(sample):
    with speaking("fr"):
        arrows = [counted(count, "{count} arrow", "{count} arrows") for count in (0, 1, 2, 1.5, -1, "2d6")]
        assert arrows == ["0 flèche", "1 flèche", "2 flèches", "1,5 flèche", "-1 flèche", "2d6 flèches"]
        assert tr("{count} shot, {left} left", count=5, left="1") == "5 de moins, 1 restante"
        assert tr("{count} shot, {left} left", count=1, left=5) == "1 de moins, 5 restantes"


def test_an_empty_entry_leaves_the_english(sample):
    with speaking("fr"):
        assert tr("Not yet") == "Not yet"


def test_catalogues_are_parsed_once_and_again_when_edited(sample, monkeypatch):
    assert _ready() == "Prêt\u00a0?"
    with monkeypatch.context() as patch:
        patch.delattr(catalogues, "read_catalogue")
        assert _ready() == "Prêt\u00a0?"
    sample.write_text(HEADER + SAMPLE.replace("Prêt", "Paré"), encoding="utf-8")
    assert _ready() == "Paré\u00a0?"


@pytest.mark.parametrize("damage", [b"", b'{"cut', b"[]", b"\xff"])
def test_a_damaged_cache_is_made_again(sample, tmp_path, damage):
    _ready()
    (kept,) = (tmp_path / "cache").rglob("*.json")
    whole = kept.read_bytes()
    kept.write_bytes(damage)
    assert _ready() == "Prêt\u00a0?"
    assert kept.read_bytes() == whole


def test_french_needs_no_cache(sample, monkeypatch):
    monkeypatch.setenv("RIXE_CACHE", str(sample / "under a file"))
    assert _ready() == "Prêt\u00a0?"


def test_an_update_adds_drops_and_keeps_the_rest(sample):
    here, pair = {"sim/fluid/narration.py"}, ("{count} bolt", "{count} bolts")
    texts = ("{count} arrows", "{count} shot, {left} left", "50% of it", *pair)
    wanted = {(("fluid",), text): here for text in texts}
    notes = update([sample], wanted, [pair])
    assert "common.po: dropped 'Ready?' = 'Prêt ?'" in notes
    arrows, left, half, bolts = list(read_catalogue(sample))[1:]
    assert (arrows.string, number_of(left)) == (("{count} flèche", "{count} flèches"), "left")
    assert (half.id, half.string, half.context, bolts.id) == ("50% of it", "", None, pair)
    written = sample.read_text(encoding="utf-8")
    assert '#: sim/fluid/narration.py\nmsgid "50% of it"' in written
    assert '#, python-brace-format\nmsgid "{count} bolt"' in written
    update([sample], wanted, [pair])
    assert sample.read_text(encoding="utf-8") == written


@pytest.mark.parametrize("code", ["en", "fr"])
@pytest.mark.parametrize("value", [0, 0.125, -7.5, 1000, 1234567.25])
def test_figures_are_written_as_babel_writes_them(code, value):
    with speaking(code):
        ours = [figure(value, ",.3f"), figure(value, ",.1%")]
    percent = format_percent(value, locale=code, decimal_quantization=False)
    theirs = [format_decimal(value, "#,##0.000", code), percent]
    assert [ours[0], re.sub(r"[.,]0(?=\s?%)", "", ours[1])] == [text.replace("\u202f", "\u00a0") for text in theirs]


def test_each_thread_has_its_own_language():
    together = threading.Barrier(2, timeout=60)

    def speak(code):
        with speaking(code):
            together.wait()
            said = figure(0.5)
            together.wait()
        return said

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(speak, ["fr", "en"])) == ["0,5", "0.5"]
        with speaking("fr"):
            work = in_this_language(language)
        assert [pool.submit(one).result() for one in (work, work, language)] == ["fr", "fr", "en"]


def test_each_task_has_its_own_language():
    async def speak(code):
        with speaking(code):
            await asyncio.sleep(0)
            return figure(0.5)

    async def both():
        return await asyncio.gather(speak("fr"), speak("en"))

    assert asyncio.run(both()) == ["0,5", "0.5"]
    assert language() == "en"
