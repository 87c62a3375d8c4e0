"""A card on paper."""

import re
import shutil
import subprocess
from itertools import combinations

import pytest

from rixe.experiments.analyses.cards.wording import Wording
from rixe.experiments.reports.card import card_page
from rixe.scenarios import load
from rixe.sim.language.translation import speaking
from support.browser import chromium, opened
from support.cards import card_of

pytestmark = pytest.mark.xdist_group("printed card")
RULES = [
    {"if": "hp below 50% and target attackers at least 2", "then": order}
    for order in ("take cover", "throw", "charge", "attack all out", "hold ground", "target weakest", "duck")
]
WORD = re.compile(r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>')
MARGIN, TOUCHING = 28, 2  # points


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("pdftotext"):
        pytest.skip("needs Poppler's pdftotext")
    with chromium() as launched:
        yield launched


def overlap(one, other):
    return all(min(one[axis + 2], other[axis + 2]) - max(one[axis], other[axis]) > TOUCHING for axis in (0, 1))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_word_is_printed_over_another_or_off_the_page(browser, tmp_path, language):
    file = tmp_path / "card.html"
    with speaking(language):
        file.write_text(card_page(Wording(card_of(load("bridge-ambush"), *RULES))), encoding="utf-8")
    with opened(browser, file) as page:
        printed = [page.pdf(format=paper) for paper in ("A4", "Letter")]
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for pdf in printed:
        text = subprocess.run(["pdftotext", "-bbox", "-", "-"], input=pdf, capture_output=True, check=True).stdout
        pages = re.findall(r'<page width="(.*?)".*?>(.*?)</page>', text.decode(), re.DOTALL)
        assert 1 <= len(pages) <= 2
        assert {"en": b"search:quick", "fr": b"recherche:rapide"}[language] in text
        for width, content in pages:
            words = [(*map(float, found[:4]), found[4]) for found in WORD.findall(content)]
            assert [word for word in words if word[0] < MARGIN or word[2] > float(width) - MARGIN] == []
            assert [pair for pair in combinations(words, 2) if overlap(*pair)] == []
