"""Walls, doors, maps and captives as files give them."""

import base64
import json

import pytest

from rixe.experiments import check
from rixe.experiments.reports.maps import FieldMap
from rixe.scenarios import InputError, load
from rixe.scenarios.staging.stage import stage
from support.ground import ROOM, door, fight_of, one

PNG = base64.b64encode(b"\x89PNG\r\n\x1a\n" + bytes(30)).decode()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


@pytest.fixture
def inn(tmp_path):
    """Ten squares by six, from (2, 1). A wall runs down it, with a shut door and an open one."""
    file = tmp_path / "inn.dd2vtt"
    content = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 10, "y": 6}, "pixels_per_grid": 70},
        "line_of_sight": [points((7, 1), (7, 2)), points((7, 3), (7, 5)), points((7, 6), (7, 7))],
        "portals": [
            {"bounds": points((7, 2), (7, 3)), "closed": True},
            {"bounds": points((7, 5), (7, 6)), "closed": False},
        ],
        "image": PNG,
    }
    file.write_text(json.dumps(content), encoding="utf-8-sig")
    return {"file": str(file), "metres_per_square": 1.5}


def duel(ours=(2, 2), theirs=(12, 2), **top):
    return fight_of("rpg2", [one("warrior", ours)], [one("orc", theirs)], **top)


def test_a_map_is_in_metres_from_its_bottom_left_corner(inn):
    scenario = duel(map=inn)
    assert [(d.name, d.points, d.state) for d in scenario.spec.door] == [
        ("D1", [[7.5, 7.5], [7.5, 6]], "closed"),
        ("D2", [[7.5, 3], [7.5, 1.5]], "open"),
    ]
    assert (scenario.backdrop.width, scenario.backdrop.height) == (15, 9)
    assert scenario.backdrop.image == f"data:image/png;base64,{PNG}"
    assert "open_portals" in scenario.warnings[0]
    assert FieldMap(scenario, [(2, 2), (12, 2)]).backdrop


def test_nobody_walks_round_a_wall_that_the_picture_cuts_off(inn):
    scenario = duel(map=inn | {"open_portals": "windows"}, door={"name": "d1", "state": "locked"})
    first, second = stage(scenario).sheets[:2]
    assert first.region != second.region


def test_a_document_needs_no_map_file(inn):
    scenario = duel(map=inn)
    again = load(scenario.document(brief=True))
    assert (again.spec.wall, again.spec.door) == (scenario.spec.wall, scenario.spec.door)
    assert stage(again).setup.radius == stage(scenario).setup.radius


def test_check_lists_the_doors_of_a_map(inn):
    assert "door D1: from [7.5, 7.5] to [7.5, 6], state closed" in check(duel(map=inn)).settings


@pytest.mark.parametrize(("content", "said"), [("[]", "not a Universal VTT map"), ('{"resolution": {}}', "map_size")])
def test_a_file_that_is_no_map(tmp_path, content, said):
    (tmp_path / "x.uvtt").write_text(content)
    with pytest.raises(InputError, match=said):
        duel(map={"file": str(tmp_path / "x.uvtt"), "metres_per_square": 1})


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"map": "inn.dd2vtt"}, '"metres_per_square" is missing'),
        ({"map": {"file": "nowhere.uvtt", "metres_per_square": 1}}, "there is no file"),
        ({"wall": ROOM, "ours": (0.1, 2)}, "starts in a wall"),
        ({"wall": ROOM, "door": door(), "ours": (0, 0)}, "starts in a wall or a shut door"),
        ({"wall": {"points": [[1, 1], [1, 1]]}}, "its ends are one point"),
        ({"door": {"name": "hatch"}}, "needs its two ends"),
        ({"door": [door(), door()]}, "another door"),
        ({"goal": {"rescue": "warrior"}}, "not a captive"),
        (
            {
                "wall": ROOM,
                "door": door("locked"),
                "place": {"name": "vault", "at": [-4, 0]},
                "goal": {"escape": "vault"},
            },
            "nobody of this side can get to vault",
        ),
        ({"wall": [{"points": [[20 + n / 100, n % 2] for n in range(1100)]}] * 2}, "2,040 straight pieces"),
    ],
)
def test_mistakes(keys, said):
    with pytest.raises(InputError, match=said) as caught:
        duel(**keys)
    assert len(caught.value.mistakes) == 1


def test_only_a_skirmish_has_walls():
    with pytest.raises(InputError, match="only a skirmish"):
        load("coast-road-pursuit", {"wall": [ROOM]})


def test_french_keys():
    french = {
        "mur": [ROOM | {"bloque": "déplacement"}],
        "porte": [{"points": [[0, -0.5], [0, 0.5]], "état": "verrouillée"}],
    }
    spec = duel(**french, corps=False).spec
    assert (spec.wall[0].blocks, spec.door[0].state, spec.bodies) == ("movement", "locked", False)


def test_those_who_share_a_point_are_given_room_on_their_side_of_the_wall():
    scenario = fight_of("rpg2", [one("warrior", (5, 0))], [one("goblin", (-7.5, 3.5), count=9)], wall=ROOM)
    spots = [(sheet.x, sheet.y) for sheet in stage(scenario).sheets[1:10]]
    assert len(set(spots)) == 9
    assert all(-8 < x < 0 and -4 < y < 4 for x, y in spots)
