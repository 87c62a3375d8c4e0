"""What the forms do to the files."""

import json
import random
import re
import shutil
import tomllib

import pytest

from rixe.experiments.app.files.folder import Upload
from rixe.experiments.app.files.rewriting import rewritten
from rixe.experiments.app.files.shapes import Shape
from rixe.experiments.app.widgets.abilities import usual_abilities
from rixe.scenarios import load, shipped
from rixe.scenarios.files.starters import starter
from rixe.sim.interface import catalogue
from rixe.sim.language import translation
from rixe.sim.language.translation import speaking
from support.screens import Screen, text_of

pytestmark = pytest.mark.usefixtures("no_verdict")

ONE_OF_EACH_MODE = {(one.system, one.spec.mode): name for name in shipped.encounters() if (one := load(name))}


def opened(folder, name="bridge-ambush", lang="en", screen="fight"):
    with speaking(lang):
        (folder / "fight.toml").write_text(starter(shipped.encounters()[name]), encoding="utf-8")
    return Screen(folder, "fight.toml", screen, lang)


def text(folder, name="fight.toml"):
    return (folder / name).read_text(encoding="utf-8")


def comments(folder):
    return re.findall("#.*", text(folder))


def fighters(folder):
    return {one.name: one.spec for one in load(folder / "fight.toml").fighters}


def test_an_edit_changes_its_own_value_and_nothing_else(tmp_path):
    screen = opened(tmp_path)
    before = text(tmp_path)
    screen.press("One more: Bandit")
    screen.press("Aldric")
    screen.fill("COR", 9)
    assert text(tmp_path) == before.replace("count = 4 ", "count = 5 ").replace("COR = 7", "COR = 9")
    assert "Hit points27" in screen.text
    screen.press("Undo")
    screen.press("Undo")
    assert text(tmp_path) == before
    screen.press("Redo")
    assert "Bandit 5" in fighters(tmp_path)


def test_a_comment_stays_above_its_own_table(tmp_path):
    source = """system = "rpg2"

[[side]]
name = "a"

# The tall one.
[[side.fighter]]
like = "guard"

# The short one.
[[side.fighter]]
like = "goblin"

# The enemy.
[[side]]
name = "b"
fighter = { like = "wolf" }  # alone
"""
    (tmp_path / "fight.toml").write_text(source, encoding="utf-8")
    screen = Screen(tmp_path, "fight.toml")
    screen.press("Remove Goblin")
    screen.press("Add an ally")
    screen.press("Knight")
    assert text(tmp_path) == source.replace("# The short one.\n", "").replace("goblin", "knight")
    screen.press("One more: Wolf")
    assert ([*fighters(tmp_path)], comments(tmp_path)[-1]) == (["Guard", "Knight", "Wolf 1", "Wolf 2"], "# alone")


def test_a_french_file_gets_french_keys_whoever_reads_it(tmp_path):
    opened(tmp_path, lang="fr")
    screen, before = Screen(tmp_path, "fight.toml"), comments(tmp_path)
    screen.press("Add a foe")
    screen.press("Wolf")
    screen.press("One more: Wolf")
    screen.press("Bandit", 0)
    screen.pick("Add: Weapons", "dagger")
    side = tomllib.loads(text(tmp_path))["camp"][1]
    assert side["combattant"][-1] == {"comme": "loup", "nombre": 2}
    assert side["combattant"][0]["armes"] == ["épée courte", "dague"]
    assert comments(tmp_path) == before


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_shipped_file_can_lose_and_regain_each_table(lang):
    for name in ONE_OF_EACH_MODE.values():
        with speaking(lang):
            source = starter(shipped.encounters()[name])
        data = tomllib.loads(source)
        mode = load(data).mode
        whole = Shape.of_file(mode, data).in_english(data)
        assert rewritten(source, whole, mode) == source
        bare = {key: value for key, value in whole.items() if key not in ("rules", "place", "wall")}
        bare["side"] = whole["side"][1:]
        again = rewritten(rewritten(source, bare, mode), whole, mode)
        assert load(tomllib.loads(again)).document() == load(data).document()


def test_a_mistake_shows_at_its_field_and_the_rest_still_works(tmp_path):
    screen = opened(tmp_path)
    screen.press("Maëlle")
    screen.fill("Damage", "1d")
    assert [node[1]["aria-label"] for node, _ in screen.nodes() if "aria-invalid" in node[1]] == ["Damage"]
    assert "To mend before a verdict" in screen.text
    screen.press("One more: Bandit")
    screen.fill("Damage", "2d6")
    assert (fighters(tmp_path)["Maëlle"].weapons[0].damage, "Bandit 5" in fighters(tmp_path)) == ("2d6", True)


def test_gear_of_the_book_keeps_its_figures_under_a_new_name(tmp_path):
    screen = opened(tmp_path, screen="party")
    sword = fighters(tmp_path)["Aldric"].weapons[0]
    screen.fill("Name", "Widowmaker", number=1)
    assert fighters(tmp_path)["Aldric"].weapons[0] == sword.model_copy(update={"name": "Widowmaker"})


def test_a_foe_of_the_bestiary_is_changed_by_what_differs(tmp_path):
    screen = opened(tmp_path)
    screen.press("Bandit archer")
    screen.fill("HAB", 9)
    assert text(tmp_path).endswith('like = "bandit archer"\nstats = {HAB = 9}\n')
    screen.fill("HAB", "")
    assert text(tmp_path).endswith('like = "bandit archer"\n')
    before = fighters(tmp_path)["Bandit archer"]
    screen.fill("Runs at this share of its hit points", "")
    assert before.flee_at
    assert fighters(tmp_path)["Bandit archer"] == before.model_copy(update={"flee_at": None, "like": None})


def test_one_of_a_group_can_be_dragged_and_the_group_stays_one(tmp_path):
    screen, before = opened(tmp_path), [one.id for one in load("bridge-ambush").fighters]
    screen.use("Bandit 2", ("g",), {"step": [0, 0]})
    screen.press("Done")
    screen.use("Bandit 2", ("g",), {"step": [-1, 0]})
    assert [spec.at for name, spec in fighters(tmp_path).items() if "Bandit" in name] == [
        None,
        [9, -1],
        None,
        None,
        None,
    ]
    assert [one.id for one in load(tmp_path / "fight.toml").fighters] == before
    assert [(entry.name, entry.count) for entry in screen.tab.fight.entries[1]] == [("Bandit", 4), ("Bandit archer", 1)]
    screen.press("Bandit")
    screen.fill("COR", 8)
    screen.press("Done")
    for _ in range(2):
        screen.press("One fewer: Bandit")
    screen.press("One more: Bandit")
    bandits = [spec for name, spec in fighters(tmp_path).items() if name[-1].isdigit()]
    assert [(spec.stats.COR, spec.at) for spec in bandits] == [(8, None), (8, [9, -1]), (8, [9, -1])]
    screen.press("Back into ranks")
    assert [table.get("count") for table in tomllib.loads(text(tmp_path))["side"][1]["fighter"]] == [3, None]


def test_walls_doors_and_cover_are_drawn_and_erased(tmp_path):
    screen = opened(tmp_path)
    for tool, start, end in (("Wall", (0, -6), (0, 6)), ("Door", (0, 1), (0, -1)), ("Cover", (5, 4), (7, 4))):
        screen.press(tool)
        screen.stroke("Map", start, end)
    spec = load(tmp_path / "fight.toml").spec
    assert [wall.points for wall in spec.wall] == [[[0, -6], [0, -1]], [[0, 1], [0, 6]]]
    assert (spec.door[0].points, spec.place[1].at, spec.place[1].radius) == ([[0, 1], [0, -1]], [5, 4], 2)
    screen.press("Move")
    screen.use("Open, shut or lock D1", ("g",), {"step": [0, 0]})
    assert load(tmp_path / "fight.toml").spec.door[0].state == "open"
    screen.press("Wall")
    screen.stroke("Map", (-10, -2), (-10, 2))  # through the party: a mistake, which must still be drawn
    assert (screen.tab.fight.scenario, len(screen.tab.sound.spec.wall)) == (None, 3)
    screen.press("Erase")
    for point in ((-10, 0), (0, 0), (0, 4), (5, 5), (-5, 5)):
        screen.stroke("Map", point, point)
    spec = load(tmp_path / "fight.toml").spec
    assert (len(spec.wall), spec.door, [place.name for place in spec.place]) == (1, [], ["bridge"])


def test_a_map_file_is_kept_and_everyone_is_then_put_on_it(tmp_path):
    screen = opened(tmp_path, "duel-at-dawn")
    screen.upload(Upload("inn.dd2vtt", b"{}"))
    assert (len(screen.tab.notices), len([*tmp_path.iterdir()])) == (1, 1)
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 8, "y": 8}, "pixels_per_grid": 50}
    plan = {"format": 0.3, "resolution": size, "line_of_sight": [[{"x": 4, "y": 1}, {"x": 4, "y": 3}]], "portals": []}
    screen.upload(Upload("../../The inn.dd2vtt", json.dumps(plan).encode()))
    for index, fighter in enumerate(screen.tab.sound.fighters):
        assert "Drag each fighter onto the map" in screen.text
        screen.stroke(fighter.label, (-2, 1), (2 + 7 * index, 2))
    screen.press("Add a foe")
    screen.press("Wolf")
    scenario = load(tmp_path / "fight.toml")
    assert (scenario.spec.map.file, len(scenario.spec.wall)) == ("the-inn.dd2vtt", 1)
    assert [fighter.spec.at for fighter in scenario.fighters] == [[2, 2], [9, 2], [9, 2]]


def test_a_saved_party_is_shared_and_its_places_are_not(tmp_path):
    screen = opened(tmp_path, screen="party")
    before = load(tmp_path / "fight.toml").document()
    screen.press("Save this party")
    assert load(tmp_path / "fight.toml").document() == before
    screen.fill("COR", 9)
    screen.fill("Hit points now", 5)
    roster, side = tomllib.loads(text(tmp_path, "party.toml")), tomllib.loads(text(tmp_path))["side"][0]
    assert (roster["fighter"][0]["stats"]["COR"], "hp" in roster["fighter"][0]) == (9, False)
    assert side["fighter"] == [{"member": "Aldric", "hp": 5}]
    screen.fill("Name", "Aldo")
    screen.press("Remove Maëlle")
    assert [(name, spec.hp) for name, spec in fighters(tmp_path).items()][:2] == [("Aldo", 5), ("Brother Osk", None)]
    screen.press("One more: Maëlle")
    assert "Maëlle" in fighters(tmp_path)


def test_a_spreadsheet_is_imported_whole_or_not_at_all(tmp_path):
    screen = opened(tmp_path, screen="party")
    before = text(tmp_path)
    screen.upload(Upload("../heroes.csv", b"name;COR\nIlse;6\nBrann;lots\n"))
    assert (text(tmp_path), screen.tab.notices[0].split(":")[0]) == (before, "../heroes.csv, line 3")
    screen.upload(Upload("../heroes.csv", b"name;COR;weapons\nIlse;6;dagger\nBrann;8;mace\n"))
    assert (fighters(tmp_path)["Brann"].stats.COR, fighters(tmp_path)["Ilse"].weapons[0].name) == (8, "dagger")
    assert [path.name for path in tmp_path.iterdir()] == ["fight.toml"]


def test_a_file_that_was_changed_elsewhere_is_never_overwritten(tmp_path):
    screen = opened(tmp_path)
    screen.press("One more: Bandit")
    screen.fill("The file as text", text(tmp_path) + "# mine\n")
    (tmp_path / "fight.toml").write_text(theirs := text(tmp_path).replace("Aldric", "Theirs"), encoding="utf-8")
    assert screen.tab.is_stale()
    for button in ("One more: Bandit", "Undo", "Save the text"):
        screen.press(button)
        assert (text(tmp_path), "changed elsewhere" in screen.text, "Theirs" in screen.text) == (theirs, True, True)
    screen.press("One more: Bandit")
    assert {"Theirs", "Bandit 6"} <= fighters(tmp_path).keys()


@pytest.mark.parametrize("line", ['roster = "{}"', 'agent = "{}"', 'fighter = {{ like = "{}#Aldric" }}'])
@pytest.mark.parametrize("way", ["../secret.toml", "link.toml"])
def test_no_path_leads_out_of_the_folder(tmp_path, line, way):
    (folder := tmp_path / "fights").mkdir()
    shutil.copy(shipped.encounters()["bridge-ambush"], tmp_path / "secret.toml")
    (folder / "link.toml").symlink_to(tmp_path / "secret.toml")
    own = "" if "fighter" in line else 'fighter = { like = "wolf" }'
    source = f'system = "rpg2"\n[[side]]\nname = "a"\n{line.format(way)}\n{own}\n'
    source += '[[side]]\nname = "b"\nfighter = { like = "wolf" }\n'
    (folder / "fight.toml").write_text(source, encoding="utf-8")
    for name in ("fight.toml", way):
        screen = Screen(folder, name)
        assert ("is outside the folder" in screen.text.lower(), "Maëlle" in screen.text) == (True, False)
    assert "link.toml" not in Screen(folder).text


@pytest.mark.parametrize(
    "source",
    [
        "",
        "system = rpg2",
        'system = "chess"',
        'system = "rpg2"\nside = 3',
        'system = "rpg2"\n[[side]]\nfighter = [1]',
        "\0",
    ],
)
def test_a_file_that_no_form_can_show_is_mended_as_text(tmp_path, source):
    (tmp_path / "fight.toml").write_text(source, encoding="utf-8")
    screen = Screen(tmp_path, "fight.toml")
    assert "To mend before a verdict" in screen.text
    if source != "\0":
        screen.fill("The file as text", shipped.encounters()["duel-at-dawn"].read_text(encoding="utf-8"))
        screen.press("Save the text")
        assert screen.tab.fight.scenario.title == load("duel-at-dawn").title


@pytest.mark.parametrize("system", catalogue.SYSTEMS)
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_abilities_on_offer_are_sound(system, lang):
    with speaking(lang):
        sides = [{"name": name, "fighter": {"name": name, "abilities": usual_abilities()[:-1]}} for name in "ab"]
        assert len(load({"system": system, "side": sides}).fighters[0].spec.abilities) == 6


def at_random(screen, rng):
    """Use any control, with any value."""
    left_alone = ("rixe", "Tune", "Régler", "Table", "English", "Français")
    controls = [(node, on) for node, on in screen.nodes() if on and text_of(node) not in left_alone]
    tag = rng.choice(sorted({node[0] for node, _ in controls} - {"textarea"}))
    (_, attributes, children, *_), on = rng.choice([(node, on) for node, on in controls if node[0] == tag])
    points = [[rng.uniform(0, 640), rng.uniform(0, 440)] for _ in range(2)]
    values = {
        "select": lambda: [str(rng.randrange(len(children)))],
        "checkbox": lambda: [rng.random() < 0.5],
        "number": lambda: [rng.choice(["", "1", "2", "0.5", "-3", "1e9"])],
        "text": lambda: [rng.choice(["", "2d6", "3", '<b>"é\\', "[1, 2]", "{ a = 1 }", "true", "1979-05-27", "nan"])],
        "search": lambda: [rng.choice(["", "a"])],
        "file": lambda: [Upload("x.csv", rng.choice([b"name\nIlse", b"\xff\0"]))],
        "svg": lambda: [{"from": points[0], "to": points[1]}],
        "g": lambda: [{"from": points[0], "to": rng.choice(points)}],
    }.get(attributes.get("type") if tag == "input" else tag, list)()
    screen.do(lambda: on(*values))


@pytest.mark.parametrize("name", ONE_OF_EACH_MODE.values())
def test_whatever_is_done_can_be_undone(tmp_path, name, monkeypatch):
    monkeypatch.setattr(translation, "misses", set())
    rng = random.Random(name)
    screen = opened(tmp_path, name, rng.choice(["en", "fr"]))
    before, path = text(tmp_path), tmp_path / "fight.toml"
    for _ in range(15):
        at_random(screen, rng)
        assert screen.tab.fight.has_form
        assert not any("laid out" in notice or "disposé" in notice for notice in screen.tab.notices)
    while screen.tab.folder.done[path]:
        screen.tab.folder.undo(path)
    assert (text(tmp_path), translation.misses) == (before, set())
