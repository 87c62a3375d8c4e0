"""`balance --out` writes the user's own file, with new values."""

from pathlib import Path

import pytest

from rixe.agents.registry import agents_of
from rixe.scenarios import load
from support.commands import refusal, rixe

pytestmark = pytest.mark.xdist_group("systmj")

FRIDAY = """\
# La partie de vendredi
"système" = "systmj"
distance = 10   # à vue de nez

[[camp]]
nom = "héros"
effectif = "gens/groupe.toml"   # les joueurs
agent = "gens/tactique.toml"

[[camp]]
nom = "brigands"

[[camp.combattant]]
nom = "Brute"
nombre = 2   # peut-être plus
attributs = { force = 60, AGI = 40 }   # lente

# Leur chef
[[camp.combattant]]
comme = "gens/groupe.toml#Ysolde"
nom = "Chef"
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("jeu/gens").mkdir(parents=True)
    files = {
        "jeu/vendredi.toml": FRIDAY,
        "jeu/gens/groupe.toml": '[[fighter]]\nname = "Ysolde"\nmax_hp = 20\n',
        "jeu/gens/tactique.toml": '[[rule]]\nthen = "target weakest"\n',
    }
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")


def adjusted(*flags, out="jeu/samedi.toml"):
    outcome = rixe("balance", "jeu/vendredi.toml", "-n", 10, "--jobs", 1, "--out", out, *flags)
    assert outcome.status == 0, outcome.err
    return Path(out).read_text(encoding="utf-8"), outcome.err


def test_only_the_values_change():
    flags = ("--vary", "sides.brigands.Brute.count=3", "--vary", "sides.brigands.Brute.stats.FOR=45")
    expected = FRIDAY.replace("nombre = 2", "nombre = 3").replace("force = 60", "force = 45")
    assert adjusted(*flags, "--set", "distance=12") == (expected.replace("distance = 10", "distance = 12"), "")


def test_new_keys_go_under_their_own_table():
    changes = {
        "sides.brigands.Brute.max_hp": 9,
        "sides.brigands.Chef.stats.RAP": 70,
        "sides.brigands.morale": 0.5,
        "rules.hp_per_day": 3,
        "max_rounds": 50,
    }
    text, err = adjusted(*(word for path, value in changes.items() for word in ("--vary", f"{path}={value}")))
    assert err == ""
    assert [line for line in text.splitlines() if line and line in FRIDAY.splitlines()] == [
        *filter(None, FRIDAY.splitlines())
    ]
    assert "# lente\nmax_hp = 9\n\n# Leur chef\n[[camp.combattant]]" in text
    assert load("jeu/samedi.toml").document() == load("jeu/vendredi.toml", changes).document()


def test_in_another_folder_its_paths_still_lead_to_the_same_files():
    flags = ("--vary", "distance=10", "--agent", "brigands=jeu/gens/tactique.toml")
    text, err = adjusted(*flags, out="ailleurs/loin/samedi.toml")
    assert err == ""
    assert text.replace('agent = "../../jeu/gens/tactique.toml"\n', "") == FRIDAY.replace(
        'agent = "gens/tactique.toml"\n', ""
    ).replace('"gens/', '"../../jeu/gens/')
    assert {Path(agent.name).name for agent in agents_of(load("ailleurs/loin/samedi.toml"))} == {"tactique.toml"}


def test_a_change_to_a_roster_is_written_in_full_and_says_so():
    text, err = adjusted("--vary", "sides.héros.Ysolde.max_hp=30", out="samedi.toml")
    assert "without comments" in err
    assert "#" not in text
    saved = load("samedi.toml")
    assert [fighter.spec.max_hp for fighter in saved.fighters] == [30, None, None, 20]
    assert Path(agents_of(saved)[0].name).name == "tactique.toml"


def test_the_original_is_not_replaced_unasked():
    assert "--overwrite" in refusal("balance", "jeu/vendredi.toml", "--out", "jeu/vendredi.toml")
