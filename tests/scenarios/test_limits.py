"""Past a limit the refusal is clear, and no input ends in a traceback."""

import contextlib
import copy

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rixe.agents.tactics.reading import condition_of
from rixe.experiments.analyses.balance.targets import targets_of
from rixe.experiments.analyses.sweep.grids import MOST_VALUES, values_of
from rixe.scenarios import InputError, load
from rixe.scenarios.errors import MOST_MISTAKES
from rixe.scenarios.model.overrides import change, path_of, split_setting, typed_value
from rixe.scenarios.staging.stage import stage
from rixe.sim.interface import catalogue
from rixe.sim.interface.notation import Code, parse
from support.files import FORMAT_1, fight, mistake, mistakes, write


def seeded(examples):
    quiet = list(HealthCheck)
    return settings(max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=quiet)


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.characters(codec="utf-8"), max_size=8).map("".join)


FILES = {
    "large": ("#" * 1_000_001, "is over 1,000,000 bytes"),
    "deep": ("a = " + "[" * 400_000, "nested over 20 deep"),
    "dotted": ("a" + ".a" * 400_000 + " = 1", "nested over 20 deep"),
    "long number": ("distance = " + "9" * 100_000, "endless number"),
    "long hexadecimal": ("distance = 0x" + "f" * 100_000, "endless number"),
    "long list": ("a = [" + "1," * 2001 + "]", "over 2,000 items"),
    "padded": (" " * 900_000 + "x", "line 1: cannot read"),
    "binary": ("\1\2\0\0", "not a text file"),
}


@pytest.mark.parametrize("case", FILES)
def test_files_past_a_limit(tmp_path, case):
    assert FILES[case][1] in mistake(write(tmp_path, "f.toml", FILES[case][0]))


@pytest.mark.parametrize(
    ("document", "complaint"),
    [
        (fight(b=[{"name": "Rat", "count": 128}]), "over 128 fighters"),
        (fight(b=[{"name": "Rat"}] * 2000), "over 128 fighters"),
        (fight(max_rounds=10_001), "10,000 or less"),
        (fight(distance=float("nan")), "a finite number"),
        (fight(place=[{"name": f"p{n}", "at": [0, 0]} for n in range(17)]), "at most 16 items"),
        (fight(b=[{"name": "B", "weapons": {"name": "x", "damage": "101d6"}}]), "1 to 100 dice"),
        (fight(b=[{"name": "B" * 201}]), "at most 200 characters"),
    ],
)
def test_values_past_a_limit(document, complaint):
    assert complaint in mistake(document)


def test_a_file_full_of_mistakes_is_read_no_further(tmp_path):
    fighters = "".join(f'[[side.fighter]]\nname = "F{n}"\nhpp = 1\n# {"." * 1500}\n' for n in range(500))
    found = mistakes(write(tmp_path, "f.toml", f'system = "rpg2"\n[[side]]\nname = "a"\n{fighters}'))
    assert len(found) == MOST_MISTAKES
    assert 'line 398: side "a", fighter "F98", hpp' in found[-1]


def test_rosters_that_multiply_are_refused(tmp_path):
    write(tmp_path, "0.toml", '[[fighter]]\nname = "Rat"')
    for level in range(1, 19):
        sides = f'[[side]]\nname = "s"\nroster = "{level - 1}.toml"\n' * 4
        path = write(tmp_path, f"{level}.toml", f'system = "rpg2"\n{sides}')
    assert "over 2,000 items" in mistakes(fight(), party=path)[0]


def slots(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from slots(value)


EXTREMES = [0, -1, 1, 2, 10, 100, 128, 1000, 10_000, 10**6, 2**31, 2**63, -(10**6), 0.5, 1e-300, 1e5, float("inf")]
ODDITIES = [True, False, "", "²", "1", "100d1000+1000", "#", "Inès", "mass", "dead", [], {}, [[]], [{}], {"name": 1}]


@pytest.mark.parametrize("system", catalogue.SYSTEMS)
def test_a_scenario_is_refused_or_else_stages(system):
    document = load(FORMAT_1 / f"{system}-under-way.toml").document()

    @seeded(150)
    @given(st.data())
    def mangled(data):
        changed = copy.deepcopy(document)
        for _ in range(data.draw(st.integers(1, 2))):
            found = list(slots(changed))
            holder, key = found[data.draw(st.integers(0, len(found) - 1))]
            holder[key] = copy.deepcopy(data.draw(st.sampled_from([None, *EXTREMES, *ODDITIES])))
            if holder[key] is None:
                del holder[key]
        try:
            scenario = load(changed)
        except InputError as error:
            assert error.mistakes
        else:
            assert stage(scenario).setup.fighter_count == len(scenario.fighters)

    mangled()


@pytest.mark.parametrize("name", ["party.toml", "party.csv"])
@seeded(100)
@given(start=st.integers(0, 400), cut=st.integers(0, 9), junk=made_of(*"\"'[]{}=,.#\n\\;é", '"""', "[[fighter]]\n"))
def test_a_mangled_roster_is_read_or_refused(tmp_path, name, start, cut, junk):
    text = (FORMAT_1 / name).read_text(encoding="utf-8")
    start %= len(text)
    try:
        assert load(fight(), party=write(tmp_path, name, text[:start] + junk + text[start + cut :])).members(0)
    except InputError as error:
        assert all(name in message for message in error.mistakes)


@seeded(200)
@given(made_of(*"dD+-/ 016", "100", "1000", "−", "9" * 12))
def test_dice_codes_are_refused_or_read_back_the_same(text):
    try:
        code = parse(text)
    except ValueError as error:
        assert "dice" in str(error)
    else:
        assert parse(str(code)) == code


@pytest.mark.parametrize(("text", "code"), [("2D6", (2, 6)), (" d8 + 2", (1, 8, 2)), ("1d6−1 / 2", (1, 6, -1, 2))])
def test_dice_codes(text, code):
    assert parse(text) == Code(*code)


@seeded(100)
@given(st.lists(st.text("ab .'=é", min_size=1), min_size=1, max_size=4))
def test_a_written_path_is_read_back(keys):
    assert change(path_of(*keys), 1).keys == tuple(keys)


KEYS = ["sides", "a", "Ann", "goal", "stats", "COR", "weapons", "1", "like", "name", "place", "rules", "state", "army"]


@seeded(200)
@given(
    st.sampled_from(["", "sides.a.", "sides.a.Ann."]),
    st.lists(st.sampled_from([*KEYS, " ", '"', "fighter", "roster", "now"]), min_size=1, max_size=3).map(".".join),
    made_of("1", "[", "]", "{", "}", "name=", '"', "true", "bandit", "\n"),
)
def test_any_setting_is_applied_or_refused(start, keys, value):
    try:
        path, text = split_setting(f"{start}{keys}={value}", "--set", "")
        scenario = load(fight([{"name": "Ann", "weapons": ["mace"]}]), {path: typed_value(text)})
    except InputError as error:
        assert error.mistakes
    else:
        assert stage(scenario).setup.side_count == 2


@seeded(200)
@given(made_of("0", "1", "12", "0.5", "..", ":", ",", "-", " ", "[", '"', "9" * 12, "0.000000001"))
def test_any_grid_is_read_or_refused(text):
    with contextlib.suppress(InputError):
        assert 1 <= len(values_of("distance", text)) <= MOST_VALUES


@seeded(200)
@given(st.sampled_from(["", "win", "death", "rounds"]), made_of("=", "<", ">=", "0.8", "80", "%", ",", "hard", "٣"))
def test_any_target_is_read_or_refused(measure, text):
    with contextlib.suppress(InputError):
        (target,) = targets_of([measure + text])
        assert target.value >= 0 and (target.value <= 1 or target.measure == "rounds")


def test_any_condition_is_refused_or_read_back_the_same():
    scenario = load(fight())

    @seeded(200)
    @given(
        st.sampled_from(["", "not ", "target ", "my "]),
        st.sampled_from(["hp", "distance", "engaged", "health"]),
        st.sampled_from(["", "<", " above ", ">="]),
        made_of("3", "50", ",5", "%", "m", "-", "1234567", ".00001"),
    )
    def read(subject, name, sign, number):
        try:
            condition = condition_of(subject + name + sign + number, scenario)
        except ValueError as error:
            assert str(error).endswith(".")
        else:
            assert condition_of(str(condition), scenario).value == pytest.approx(condition.value, rel=1e-9)

    read()
