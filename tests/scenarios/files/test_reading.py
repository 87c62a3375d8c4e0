"""Files as people save them give the clean file's result, or a message that names the cause."""

import re
import tomllib

import pytest

from rixe.agents.tactics.reading import read_tactics
from rixe.experiments.analyses.sweep.experiment_files import read_experiment
from rixe.scenarios import InputError, load, shipped
from rixe.scenarios.errors import Source
from rixe.scenarios.files.writing import to_toml
from rixe.sim.interface import catalogue
from support.files import FORMAT_1, fight, mistake, mistakes, write

SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-be"),
    "loose accents": lambda text: text.replace("è", "e\u0300").replace("ë", "e\u0308").replace("é", "e\u0301"),
    "no-break spaces": lambda text: text.replace(" = ", "\xa0=\xa0").replace("{ ", "{\u202f"),
    "True": lambda text: text.replace("true", "True").replace("false", "FAUX"),
}
READERS = {f"{system}.toml": lambda path: load(path).document() for system in catalogue.SYSTEMS} | {
    "party.toml": lambda path: load(fight(), party=path).document(),
    "party.csv": lambda path: load(fight(), party=path).document(),
    "tactics.toml": lambda path: read_tactics(path, load(FORMAT_1 / "rpg2.toml")).document()["rule"],
    "experiment.toml": lambda path: read_experiment(str(path)).spec,
}


def text_of(name):
    return (FORMAT_1 / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", READERS)
def test_every_way_of_saving(tmp_path, name):
    write(tmp_path, "party.toml", text_of("party.toml"))
    clean = READERS[name](FORMAT_1 / name)
    for way, save in SAVED.items():
        assert READERS[name](write(tmp_path, name, save(text_of(name)))) == clean, way


@pytest.mark.parametrize("system", catalogue.SYSTEMS)
def test_french_keys_and_capitals(tmp_path, system):
    french = {"system": "Système", "title": "TITRE", "name": "nom", "skills": "compétences", "weapons": "Armes"}
    french |= {"armour": "armor", "stats": "caracteristiques", "count": "nombre", "goal": "objectif"}
    text = re.sub(r"\b\w+(?= =)", lambda key: french.get(key[0], key[0].upper()), text_of(f"{system}.toml"))
    write(tmp_path, "party.toml", text_of("party.toml"))
    text = text.replace("side.fighter", "camp.combattant").replace("[side]", "[camp]").replace("[rules]", "[règles]")
    read, clean = (load(path).document() for path in (write(tmp_path, "f.toml", text), FORMAT_1 / f"{system}.toml"))
    assert repr(read).lower() == repr(clean).lower()  # a system that names its skills freely keeps their capitals


def test_french_gear_and_loose_dice():
    weapons = ["EPEE LONGUE", {"nom": "club", "dégâts": "D8 + 2"}]
    read = load(fight([{"name": "A", "weapons": weapons}], system="RPG 2.0")).fighters[0].spec.weapons
    assert [weapon.damage for weapon in read] == ["2d6", "1d8+2"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.csv", 'name,COR,flee_at,weapons,left_handed\nAnn,7,0.25,"mace, dagger",true\n'),
        ("p.csv", "sep=;\nMon groupe;;\n\nNom;cor;Fuit à;Armes;left handed\n;;;;\nAnn;7,0;0,25;mace, dagger;VRAI\n"),
        ("p.txt", "name\tstats.COR\tflee_at\tweapons\tleft_handed\t# Notes\nAnn\t7\t25 %\tmace|dagger\tx\towes 5 gp\n"),
        ("p.CSV", 'name,COR,flee_at,weapons,left_handed,,\n Ann , 7 ,2.5E-01,"mace;dagger",1,,'),
    ],
)
def test_spreadsheets(tmp_path, name, text):
    ann = {"name": "Ann", "stats": {"COR": 7}, "flee_at": 0.25, "weapons": ["mace", "dagger"], "left_handed": True}
    assert load(fight(), party=write(tmp_path, name, text)).document() == load(fight([ann])).document()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("name;max_hp\nAnn;1,000", 'line 2: fighter "Ann", max_hp: "1,000"'),
        ("name,flee_at\nAnn,0,5", 'line 2: "5" is under no heading'),
        ("name,COR,HAB\nAnn,5", "line 2: has 2 cells for 3 columns"),
        ('name,description\nAnn,"tall\nBea,short\n', "line 2: a quote is opened and never closed"),
        ("name,COR,stats.cor\nAnn,5,6", "two columns stand for"),
        ("name,state,state.hp\nAnn,,6", "two columns stand for"),
        ("name,CORR\nAnn,5", 'Did you mean "COR"?'),
        ("name,COR\n", "holds no fighter"),
        ("Ann,5", 'no row has a "name" column'),
        (b"PK\3\4....", "an office program's own format"),
    ],
)
def test_ambiguous_spreadsheets(tmp_path, text, complaint):
    assert complaint in mistake(fight(), party=write(tmp_path, "p.csv", text))


def lines(found):
    return sorted(int(re.search(r", line (\d+): ", text)[1]) for text in found)


def marked(text):
    return [number for number, line in enumerate(text.split("\n"), 1) if line.endswith("#!")]


@pytest.mark.parametrize("like", ["bandit", 'bandti" #!\n#'])
def test_all_mistakes_are_reported_at_once_and_none_is_invented(tmp_path, like):
    text = f"""system = "rpg2"
distnce = 3 #!
[rules]
many_attackers = 3 #!
[[side]]
name = "a"
morale = 7 #!
goal = {{ hold = "ford", rounds = 2 }} {"#!" * (like == "bandit")}
[[side.fighter]]
name = "Ann"
stats = {{ COR = "high" }} #!
armes = [
    "mace",
    {{ name = "club", dégâts = "2x6" }}, #!
]
[[side]]
name = "b"
forbid = "singing" #!
[[side.fighter]]
like = "{like}"
[[side.fighter]]
name = "Bob"
hp = 0 #!
"""
    assert lines(mistakes(write(tmp_path, "f.toml", text))) == marked(text)


def test_all_mistakes_of_an_experiment_are_reported_at_once(tmp_path):
    text = 'scenario = "x"\nseed = -1 #!\n[vary]\ndistance = "9..1" #!\nmax_rounds = [] #!'
    with pytest.raises(InputError) as caught:
        read_experiment(str(write(tmp_path, "e.toml", text)))
    assert lines(caught.value.mistakes) == marked(text)


def test_lines_that_do_not_parse_are_all_reported(tmp_path):
    text = 'system = rpg2\ndistance = 2,5\ntitle = “Ambush”\nmax rounds = 3\nroster = "C:\\party.toml"\nlight: "dim"'
    cures = ["needs quotes", "with a point", "curled", "no spaces", "backslash", "equals sign"]
    found = mistakes(write(tmp_path, "f.toml", text))
    assert [cure in message for cure, message in zip(cures, found, strict=True)] == [True] * 6


@pytest.mark.parametrize("inline", [False, True])
def test_every_key_of_a_file_is_found_on_its_line(inline):
    text = shipped.bestiary("rpg2").read_text(encoding="utf-8")
    text = to_toml(tomllib.loads(text)) if inline else f'title = """\n[[fighter]]\nx = "#"\n"""\n{text}'
    text = re.sub(r'(?m)^title = "[^"].*', "", text)
    source, rows = Source("f", toml=text), text.split("\n")
    for index, fighter in enumerate(tomllib.loads(text)["fighter"]):
        assert fighter["name"] in rows[source.line_of(("fighter", index, "name")) - 1]
        assert all(rows[source.line_of(("fighter", index, key)) - 1].startswith(key) for key in fighter)


@pytest.mark.parametrize("name", ["良避腹垒良避腹垒", "Тозо Голите", "Zoé 👩‍💻 ✅", "«\x1b[31m» ℃ № 7"])
def test_utf_8_is_never_taken_for_another_encoding(tmp_path, name):
    path = write(tmp_path, "p.csv", f"nom;armes;description\nMaëlle;épée longue;{name}")
    assert load(fight(), party=path).fighters[0].spec.description == name
