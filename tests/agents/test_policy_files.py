"""Policy files: what is refused, what is migrated, and what a results folder keeps."""

import io
import pickle
import random
import zipfile
from pathlib import Path

import numpy as np
import pytest

from rixe.agents.learned.policies import policy_from
from rixe.agents.runtime.simulator import Simulator
from rixe.experiments import simulate
from rixe.scenarios import InputError, load
from rixe.sim.rpg2.questions import Action, Question
from support.commands import refusal, rixe
from support.modes import played_by
from support.policies import edited, random_policy

pytestmark = pytest.mark.xdist_group("rpg2")

GOOD = random_policy("rpg2")
ROWS = {"fight_fields": ["fight"], "fighter_fields": ["embedding", "own"], "actions": ["options", "options_bias"]}


def agent(content):
    return policy_from(content, "policy", "rpg2", "skirmish")


def fights(content):
    scenario = played_by(load("bridge-ambush", {"max_rounds": 10}), agent(content), "basic")
    return simulate(scenario, 20, seed=1).fighters.rows()


def rows_kept(choose):
    """An edit that keeps, and orders, the named rows."""

    def edit(about, arrays):
        for key, names in ROWS.items():
            kept = choose(about[key])
            arrays |= {name: arrays[name][[about[key].index(row) for row in kept]] for name in names}
            about[key] = kept

    return edit


def with_member(name, data, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(io.BytesIO(GOOD)) as old, zipfile.ZipFile(file := io.BytesIO(), "w", compression) as new:
        for member, content in ({member: old.read(member) for member in old.namelist()} | {name: data}).items():
            new.writestr(member, content)
    return file.getvalue()


def header(shape, descr="<f4"):
    np.lib.format.write_array_header_1_0(file := io.BytesIO(), {"descr": descr, "fortran_order": False, "shape": shape})
    return file.getvalue()


BAD = {
    "another system": (random_policy("fluid"), "is a policy for fluid skirmish, and this fight is rpg2 skirmish"),
    "another mode": (random_policy("rpg2", "mass"), "is a policy for rpg2 mass"),
    "later format": (edited(GOOD, lambda about, _: about.update(format=2)), "has format 2"),
    "lost field": (edited(GOOD, lambda about, _: about["fighter_fields"].__setitem__(3, "luck")), 'with "luck"'),
    "lost action": (edited(GOOD, lambda about, _: about["actions"].__setitem__(3, "action: fly")), '"action: fly"'),
    "repeated name": (edited(GOOD, lambda about, _: about["fighter_fields"].__setitem__(3, "hp")), "given twice"),
    "no system": (edited(GOOD, lambda about, _: about.pop("system")), "no proper system"),
    "lost array": (edited(GOOD, lambda _, arrays: arrays.pop("second")), "second is missing"),
    "wrong shape": (edited(GOOD, lambda _, arrays: arrays.update(own=arrays["own"][1:])), "own is missing, unknown or"),
    "half a win chance": (edited(GOOD, lambda _, arrays: arrays.update(win=np.zeros(12))), "win_bias is missing"),
    "too wide": (random_policy("rpg2", embedded=257), "1 to 256 units"),
    "NaN": (edited(GOOD, lambda _, arrays: arrays["query"].fill(np.nan)), "query holds values that are not numbers"),
    "infinity": (edited(GOOD, lambda _, arrays: arrays["pools"].fill(np.inf)), "pools holds values"),
    "empty": (b"", "is damaged"),
    "cut short": (GOOD[: len(GOOD) // 2], "is damaged"),
    "too long": (GOOD + bytes(1_000_000), "is over 1,000,000 bytes"),
    "bomb": (with_member("second.npy", bytes(20_000_000)), "unpacks to far too much"),
    "unbounded compression": (with_member("second.npy", header((12, 12)) + bytes(576), zipfile.ZIP_BZIP2), "damaged"),
    "huge shape": (with_member("second.npy", header((10**6, 10**6))), "is damaged"),
    "deep header": (with_member("about.npy", header((100_000,), "|u1") + b"[" * 100_000), "is damaged"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_is_refused_by_name(case, tmp_path):
    content, reason = BAD[case]
    (path := tmp_path / "mine.npz").write_bytes(content)
    message = refusal("run", "bridge-ambush", "--agent", f"bandits={path}")
    assert str(path) in message
    assert reason in message


def test_loading_runs_no_pickle(tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    for content in (pickle.dumps(Trap()), with_member("second.npy", header((1,), "|O") + pickle.dumps(Trap()))):
        with pytest.raises(InputError, match="is damaged"):
            agent(content)
    assert not (tmp_path / "ran").exists()


def test_a_flipped_byte_is_refused_or_changes_no_weight():
    rng, refused = random.Random(1), 0
    for _ in range(200):
        content = bytearray(GOOD)
        content[rng.randrange(len(content))] ^= 1 << rng.randrange(8)
        try:
            assert all(map(np.array_equal, agent(bytes(content)).layers, agent(GOOD).layers))
        except InputError:
            refused += 1
    assert refused > 150


def test_weights_follow_their_names_into_another_order():
    assert fights(edited(GOOD, rows_kept(lambda names: names[::-1]))) == fights(GOOD)


def test_a_field_that_is_newer_than_the_file_counts_for_nothing():
    new = ("attack_value", "hp_share", "rounds_left")

    def zeroed(about, arrays):
        for key, names in ROWS.items():
            for name in names:
                arrays[name][[row in new for row in about[key]]] = 0

    older = edited(GOOD, rows_kept(lambda names: [name for name in names if name not in new]))
    assert fights(older) == fights(edited(GOOD, zeroed)) != fights(GOOD)


def test_an_action_that_is_newer_than_the_file_is_never_preferred():
    def gloomy(about, arrays):
        rows_kept(lambda names: [name for name in names if name != "action: wait"])(about, arrays)
        arrays["options_bias"] -= 1000  # far below the 0 that a row of zeros would score

    scenario = played_by(load("bridge-ambush"), agent(edited(GOOD, gloomy)))
    simulator, answers = Simulator(scenario, external=[0, 1], advised=True), []
    simulator.begin(1, 0)
    while not simulator.over:
        if simulator.fight.question == Question.ACTION and Action.WAIT in simulator.legal_answers():
            answers.append(simulator.controllers.suggested)
        simulator.answer(simulator.controllers.suggested)
    assert answers
    assert Action.WAIT not in answers


def test_questions_that_are_newer_than_the_file_are_left_to_basic():
    ignorant = edited(GOOD, rows_kept(lambda names: [name for name in names if ":" not in name]))
    basic = simulate(played_by(load("bridge-ambush", {"max_rounds": 10}), "basic"), 20, seed=1)
    assert fights(ignorant) == basic.fighters.rows()


def test_an_advised_policy_leaves_to_veteran_what_it_has_not_learned():
    def advised(about, arrays):
        rows_kept(lambda names: [name for name in names if ":" not in name])(about, arrays)
        arrays |= {"trust": np.zeros(0), "target_trust": np.zeros(1)}

    veteran = simulate(played_by(load("bridge-ambush", {"max_rounds": 10}), "veteran", "basic"), 20, seed=1)
    assert fights(edited(GOOD, advised)) == veteran.fighters.rows()


def test_a_results_folder_replays_once_the_policy_file_is_gone(tmp_path):
    path, out = tmp_path / "mine", tmp_path / "out"
    for content in (random_policy("rpg2", seed=2), GOOD):
        path.write_bytes(content)
        arguments = ("bridge-ambush", "--agent", f"bandits={path}", "--seed", 1)
        assert rixe("run", *arguments, "-n", 5, "--out", out, "--overwrite").status == 0
    played = rixe("replay", *arguments, "--fight", 3, "--json").json
    path.unlink()
    assert rixe("replay", out, "--fight", 3, "--json").json["events"] == played["events"]
    assert [kept.read_bytes() for kept in out.glob("*.npz")] == [GOOD]
