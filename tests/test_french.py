"""French says all that English does, and changes no figure."""

import io
import re
import tomllib
from dataclasses import replace

import pytest

from phrases import answer, uses
from rixe.agents.registry import AGENTS, agent_of
from rixe.agents.tactics.reading import read_tactics
from rixe.agents.tactics.words import measures_of, orders_of
from rixe.experiments.analyses import replays
from rixe.experiments.cli import rixe as commands
from rixe.experiments.cli.languages import chosen_language
from rixe.scenarios import load, shipped
from rixe.scenarios.model.naming import agent_name, french_words
from rixe.scenarios.staging.stage import stage
from rixe.sim.interface import catalogue
from rixe.sim.interface.spec import Spec
from rixe.sim.language import translation
from rixe.sim.language.catalogues import catalogue_files, keys_of, read_catalogue
from rixe.sim.language.names import fold
from rixe.sim.language.translation import has_words, phrase_book, speaking, tr
from support import ROOT
from support.commands import refusal, rixe
from templates import bestiary_fight, templates

BOOK = phrase_book("fr")
MODES = [pytest.param(m, id=f"{s}-{n}") for s in catalogue.SYSTEMS for n, m in catalogue.system(s).modes.items()]
FIGHTS = [*shipped.encounters(), *sorted(ROOT.glob("tests/data/*/*.toml"))]
FIGHTS = [source for source in FIGHTS if "format-1" not in str(source)]


@pytest.fixture(scope="module")
def wanted():
    return templates()


@pytest.fixture
def nothing_missed():
    translation.misses.clear()
    yield
    assert translation.misses == set()


def test_every_template_has_its_french(wanted):
    assert [template for template in wanted if not answer(*template, BOOK)] == [], "Run `make phrases`, and translate."


def test_every_phrase_is_used(wanted):
    used = uses(wanted, set(BOOK))
    entries = [keys_of(message) for path in catalogue_files("fr") for message in read_catalogue(path) if message.id]
    assert [keys for keys in entries if not used.keys() & keys] == [], "Run `make phrases`."


def test_every_metavar_has_its_french():
    names = {parameter.metavar for command in commands.commands.values() for parameter in command.params}
    assert {name for name in names if name and ("click", name) not in BOOK} == {"AGENT"}


@pytest.mark.parametrize("mode", MODES)
def test_each_french_word_means_one_thing(mode):
    kinds = {"condition": measures_of(mode).entries, "order": orders_of(mode).entries, "ruling": mode.rulings}
    for kind, names in kinds.items():
        french = {fold(word): name for word, name in french_words(kind, names).items()}
        assert set(french.values()) == set(filter(has_words, names))
        assert [name for name in names if french.get(fold(name), name) != name] == []
        assert [word for word in french if re.search(",| et ", word)] == []


@pytest.mark.parametrize(
    ("template", "values", "expected"),
    [
        ("closes on {target}", {"target": "Aldric"}, "s'approche d'Aldric"),
        ("closes on {target}", {"target": "Ysolde"}, "s'approche d'Ysolde"),
        ("closes on {target}", {"target": "Hélène"}, "s'approche d'Hélène"),
        ("closes on {target}", {"target": "Ödön"}, "s'approche d'Ödön"),
        ("closes on {target}", {"target": "Héros"}, "s'approche de Héros"),
        ("closes on {target}", {"target": "Yann"}, "s'approche de Yann"),
        ("{actor} does {points} damage.", {"actor": "Ana", "points": 1}, "Ana inflige 1 dégât."),
        ("{actor} does {points} damage.", {"actor": "Ana", "points": 2}, "Ana inflige 2 dégâts."),
        ("move {speed:g} m", {"speed": 7.5}, "déplacement 7,5 m"),
        ('Did you mean "{name}"?', {"name": "a: {b}"}, "Vouliez-vous dire «\u00a0a: {b}\u00a0»\u00a0?"),
    ],
)
def test_french_elides_agrees_and_spaces(template, values, expected):
    with speaking("fr"):
        assert tr(template, **values) == expected


@pytest.mark.parametrize(
    ("variables", "arguments", "expected"),
    [
        ({"LANG": "fr_FR.UTF-8"}, [], "fr"),
        ({"LANG": "fr_CA.UTF-8", "LC_ALL": "C"}, [], "en"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "fr_BE"}, [], "fr"),
        ({"LANG": "de_DE.UTF-8"}, [], "en"),
        ({"LANG": "fr_FR.UTF-8", "RIXE_LANG": "en"}, [], "en"),
        ({"RIXE_LANG": "en"}, ["run", "--lang=FR"], "fr"),
        ({"RIXE_LANG": "fr"}, ["--lang", "en", "run"], "en"),
        ({"RIXE_LANG": "en"}, ["run", "--", "--lang", "fr"], "en"),
    ],
)
def test_the_flag_comes_before_the_variable_and_the_locale(variables, arguments, expected, monkeypatch):
    for name in ("RIXE_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert chosen_language(arguments) == expected


def _told(source, code):
    with speaking(code):
        scenario = load(source)
        scenario = scenario.with_agents({side.name: "random" for side in scenario.sides})
        scenario = replace(scenario, spec=scenario.spec.model_copy(update={"max_rounds": 20}))
        played = [replays.replay(scenario, 1, number) for number in range(3)]
        return [one.events for one in played]


@pytest.mark.parametrize("source", FIGHTS, ids=lambda source: getattr(source, "stem", source))
def test_random_fights_are_the_same_in_french_and_all_told(source, nothing_missed):
    assert _told(source, "fr") == _told(source, "en")


def _sheets(source, code):
    with speaking(code):
        scenario = load(source)
        fight, sheets = stage(scenario), []
        for index, fighter in enumerate(scenario.fighters):
            facts = scenario.mode.describe(fight, fight.sheets[index], fighter.shown)
            sheets.append([(label, re.findall(r"\d+", text.replace("MR / 2", ""))) for label, text in facts])
        return bytes(fight), sheets


def test_sheets_have_the_same_figures_in_french(nothing_missed):
    for source in (*FIGHTS, *map(bestiary_fight, catalogue.SYSTEMS)):
        assert _sheets(source, "fr") == _sheets(source, "en"), source


_FEW = ("-n", 4, "--seed", 1)
_PAGE = ("--report", "page.html")


@pytest.mark.parametrize(
    "arguments",
    [
        ("run", "bridge-ambush", *_FEW, *_PAGE),
        ("run", "three-hundred-on-the-hill", *_FEW, *_PAGE),
        ("run", "plea-before-the-council", *_FEW, *_PAGE),
        ("stress", "duel-at-dawn", *_FEW, *_PAGE),
        ("balance", "duel-at-dawn", "--target", "victoire=0.5", "--vary", "distance=2,10", *_FEW, *_PAGE),
        ("sweep", "duel-at-dawn", "--vary", "distance=2,10", *_FEW, *_PAGE),
        ("day", "duel-at-dawn", "duel-at-dawn", *_FEW, *_PAGE),
        ("arena", "duel-at-dawn", "--agents", "basic,veteran", *_FEW, *_PAGE),
        ("tactics", "duel-at-dawn", "--effort", 0.01, "--search", "search:2", *_FEW, *_PAGE),
        ("advise", "duel-at-dawn", "--for", "Isaure", "-n", 4, "--seed", 1),
    ],
    ids=lambda arguments: "-".join(arguments[:2]),
)
def test_commands_speak_french(arguments, nothing_missed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = rixe(*arguments, "--lang", "fr")
    assert outcome.status == 0, outcome.err
    assert "graine 1" in outcome.out
    assert not re.search(r" (the|with|wins|footwork)\b|Duel at dawn", outcome.out)
    if "--report" in arguments:
        page = (tmp_path / "page.html").read_text(encoding="utf-8")
        assert '<html lang="fr">' in page
        assert not re.search(r"\b(the|with|wins)\b", re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", "", page))


@pytest.mark.parametrize("system", catalogue.SYSTEMS)
def test_what_a_system_offers_is_in_french(system, nothing_missed, monkeypatch):
    example = catalogue.system(system).example
    monkeypatch.setattr("sys.stdin", io.StringIO("\n" * 30 + "voir\nquitter\n"))
    for arguments in (
        ("list", system),
        ("rules", system),
        ("rules", system, "--tactics"),
        ("play", example, "--seed", 1),
    ):
        assert rixe(*arguments, "--lang", "fr").status == 0
    french, english = (rixe("check", example, "--lang", code).out for code in ("fr", "en"))
    assert french.count("*") == english.count("*") > 0


def test_a_report_draws_each_sides_wounds_under_its_french_name(tmp_path):
    rixe("run", "bridge-ambush", *_FEW, "--report", tmp_path / "page.html", "--lang", "fr")
    assert "<figcaption>groupe</figcaption>" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_help_is_in_french(nothing_missed):
    for name in commands.commands:
        assert "Afficher ce message et quitter." in rixe(name, "--help", "--lang", "fr").out
    assert "Show this message and exit." in rixe("run", "--help").out


def test_refusals_are_in_french(nothing_missed):
    assert "Vouliez-vous dire «\u00a0bridge-ambush\u00a0»" in refusal("run", "bridge-ambus", "--lang", "fr")
    assert "Écrivez un nombre, sans guillemets" in refusal("run", "bridge-ambush", "--set", "distance=x", "--lang=fr")
    assert "Il manque l'argument" in refusal("replay", "--lang", "fr")


@pytest.mark.parametrize("arguments", [("replay", "--seed", 1), ("stress", *_FEW), ("check",)])
def test_json_does_not_change(arguments):
    french, english = (rixe(*arguments, "duel-at-dawn", "--json", "--lang", code).json for code in ("fr", "en"))
    assert french == english


def test_datasets_do_not_change(tmp_path):
    for code in ("fr", "en"):
        rixe("run", "bridge-ambush", *_FEW, "--out", tmp_path / code, "--format", "csv", "--lang", code)
    french, english = ({path.name: path.read_bytes() for path in (tmp_path / code).iterdir()} for code in ("fr", "en"))
    assert french == english != {}


def test_shipped_names_are_translated_and_a_users_own_are_not():
    own = {"name": "Recruit", "weapons": ["long sword"]}
    sides = [{"name": "party", "fighter": own}, {"name": "watch", "fighter": {"like": "bandit", "count": 2}}]
    with speaking("fr"):
        scenario = load({"system": "rpg2", "title": "The pit", "side": sides})
        bridge = load("bridge-ambush")
    assert (scenario.title, scenario.shown("party")) == ("The pit", "party")
    assert [fighter.label for fighter in scenario.fighters] == ["Recruit", "Brigand 1", "Brigand 2"]
    assert scenario.fighters[0].shown.weapons[0].name == "long sword"
    assert (bridge.title, bridge.shown("party"), bridge.side_index("groupe")) == ("Embuscade au pont", "groupe", 0)


def test_files_take_french_words_in_either_language(tmp_path):
    fighter = {"comme": "brigand", "interdit": "posture offensive"}
    sides = [{"nom": name, "combattant": fighter} for name in "ab"]
    scenario = load({"système": "rpg2", "règles": {"attaquants_multiples": True}, "camp": sides})
    assert scenario.rules["many_attackers"]
    assert [(one.label, one.forbid) for one in scenario.fighters[:1]] == [("Bandit (bandit)", ("offensive",))]
    path = tmp_path / "prudent.toml"
    rule = 'si = "pv sous 50% et non cible à couvert"\nalors = "se défendre et cibler le plus faible"'
    path.write_text(f"[[rule]]\n{rule}", encoding="utf-8")
    assert read_tactics(path, scenario).rules[0].document() == {
        "if": "hp below 50% and not target in cover",
        "then": "defend and target weakest",
    }


def _prose():
    """Each phrase's English and French, without their placeholders."""
    return [tuple(re.sub(r"\{\w[^{} ]*\}", "", text) for text in (key[1], french)) for key, french in BOOK.items()]


def test_a_round_is_a_tour_and_a_turn_is_not():
    assert [french for _, french in _prose() if re.search(r"(?i)(?<!--)\b(round|manche)s?\b", french)] == []
    turns = [french for english, french in _prose() if re.search(r"(?i)\b(the|its|each|whoever's|^) ?turn\b", english)]
    assert turns
    assert [french for french in turns if re.search(r"(?i)\btours?\b(?! de jeu)", french)] == ["ordre du tour"]


def test_a_terre_only_means_prone():
    assert [french for english, french in _prose() if "à terre" in french.lower() and "prone" not in english] == []


def _models(base=Spec):
    return [model for child in base.__subclasses__() for model in (child, *_models(child))]


def test_the_keys_that_french_cites_are_french_and_accepted():
    rulings = {key for mode in MODES for key in mode.values[0].rulings}
    with speaking("fr"):
        spellings = [(key, model.keys().shown(key)) for model in _models() for key in model.keys().entries]
    spellings += [(key, word) for word, key in french_words("ruling", rulings).items()]
    french = {fold(word) for _, word in spellings}
    french |= {fold(word) for model in _models() for word in model.keys().aliases}
    english = {key for key, _ in spellings if fold(key) not in french}
    texts = [text for _, text in _prose()]
    cited = {key for text in texts for key in re.findall(r"(\w+) = ", text)}
    assert {key for key in cited if fold(key) not in french} <= {"clé", "signe", "Trait"}
    marked = {word for text in texts for word in re.findall(r"(?<=[`\[.])\w+|\w+_\w+", text)}
    assert marked & english <= {"rules"}  # the command `rixe rules`


def test_french_names_each_agent_as_a_file_may():
    scenario = load("duel-at-dawn")
    for name in (*AGENTS.keys() - {"learned"}, "level:70", "search:quick", "search:deep", "master:quick"):
        with speaking("fr"):
            french = agent_name(name)
        assert agent_of(french, scenario.fighters[0].agent_origin, scenario).name == name


def test_words_that_rixe_no_longer_writes_are_still_read():
    assert measures_of(load("duel-at-dawn").mode).find("allié à terre") == "ally down"
    for word in ("à terre", "hors de combat"):
        scenario = load("bridge-ambush", {"camp.groupe.Aldric.état": {"statut": word, "pv": 0}})
        assert scenario.fighters[0].spec.state.status == "down"


@pytest.mark.parametrize("name", shipped.encounters())
def test_new_writes_the_same_fight_in_french(name):
    texts = {code: rixe("new", name, "--lang", code).out for code in ("fr", "en")}
    french, english = (load(tomllib.loads(text)) for text in texts.values())
    told, same = (replays.replay(scenario, 1, 0) for scenario in (french, english))
    # Abilities, and the winner in the last event, are named in each file's language.
    ours, theirs = ([e if "ability" not in e.fields else e.kind for e in one.events[:-1]] for one in (told, same))
    assert ours == theirs
    assert french.warnings == english.warnings
    assert not re.search(r"\b(the|with|of|side|fighter|name|like|weapons|forbid|rules)\b(?![ -]\w+[`\"])", texts["fr"])
    for ours, theirs in zip(french.fighters, english.fighters, strict=True):
        assert (ours.id, ours.forbid) == (theirs.id, theirs.forbid)
        with speaking("fr"):
            assert ours.agent == agent_name(theirs.agent)
        assert set(english.mode.vocabulary.unbalanced) <= set(theirs.forbid)


@pytest.mark.parametrize("system", catalogue.SYSTEMS)
def test_new_starts_from_ordinary_play(system):
    assert {one.agent for one in load(tomllib.loads(rixe("new", system).out)).fighters} == {"regular"}
