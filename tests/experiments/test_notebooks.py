"""Results as a notebook's user meets them."""

import pytest

from rixe import experiments
from rixe.experiments import report, simulate
from rixe.scenarios import InputError, load
from support.commands import rixe
from support.files import fight

pytestmark = pytest.mark.xdist_group("rpg2")

HOSTILE = "<b onclick=1>"
SCENARIO = fight([{"name": HOSTILE}], side_a={"name": HOSTILE}, title=HOSTILE)
FEW = {"fights": 8, "seed": 1, "jobs": 1}


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("simulate", (SCENARIO,)),
        ("simulate", ([SCENARIO] * 30,)),
        ("stress", (SCENARIO,)),
        ("sweep", (SCENARIO, {"distance": "1..30"})),
        ("balance", (SCENARIO, "fair", {"distance": [1, 2]})),
        ("day", ([SCENARIO] * 2,)),
        ("arena", ([SCENARIO], ["basic", "veteran"])),
    ],
)
def test_a_result_has_a_short_repr_a_table_and_a_report(name, arguments):
    result = getattr(experiments, name)(*arguments, **FEW)
    assert len(repr(result)) < 200
    shown = result._repr_html_()
    assert "<td>" in shown and HOSTILE not in shown and shown.count("<tr>") <= 21
    if isinstance(result, experiments.Results):
        with pytest.raises(InputError, match="one run"):
            report(result)
    else:
        assert "<svg" in report(result)


def test_other_things_have_short_reprs():
    scenario = load("bridge-ambush")
    things = (scenario, scenario.fighters[0], simulate(scenario, 2).summary, experiments.check(scenario))
    assert [type(thing) for thing in (*things, experiments.replay(scenario)) if len(repr(thing)) > 400] == []


def test_a_report_is_the_commands_own_and_replaces_nothing_unasked(tmp_path):
    rixe("run", "duel-at-dawn", "-n", 20, "--seed", 1, "--report", page := tmp_path / "run.html")
    result = simulate("duel-at-dawn", 20, 1)
    assert report(result) == page.read_text(encoding="utf-8")
    with pytest.raises(InputError, match="already exists"):
        report(result, page)
    report(result, page, overwrite=True, lang="fr")
    assert 'lang="fr"' in page.read_text(encoding="utf-8")
