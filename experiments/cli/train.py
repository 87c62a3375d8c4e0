"""`rixe train`."""

import os
from typing import TYPE_CHECKING, Any

import click

from ...agents.outside import imported
from ...scenarios import InputError, Scenario
from ...sim.interface import catalogue
from ...sim.language.translation import figure, tr
from ..command_line import command_line
from ..statistics.verdict import percent, with_interval
from . import options
from .screen import complain, heading, print_json, say, table

if TYPE_CHECKING:
    from ..training import Training

_STEPS = 10**12
_BAR = 30  # characters for a sure win


@click.command()
@click.argument("source", metavar="SCENARIO_OR_SYSTEM")
@click.option("--out", metavar="FILE", required=True, help="The policy, such as mine.npz. Two files go beside it.")
@click.option("--side", help="The side that learns; the players' by default.")
@click.option("--opponent", metavar="AGENT", help="Who plays its enemies in training; as the scenario says by default.")
@click.option("--teacher", metavar="AGENT", default="veteran", help="Whom it imitates at first; veteran by default.")
@click.option("--steps", type=options.Whole(0, _STEPS), help="Decisions to learn from: 3e6, or 1e7 for a system.")
@click.option("--imitation", type=options.Whole(0, _STEPS), help="How many of them imitate: a fifth, up to 400,000.")
@click.option("--scenarios", type=options.Whole(1, 32_768), help="For a system, how many to draw: 2,048 by default.")
@click.option("--varied", is_flag=True, help="For a system: odd sheets and house rulings, against a pool of opponents.")
@click.option("--from", "start", metavar="POLICY", help="Start from these weights: learned, or a policy file.")
@click.option(
    "--lessons", type=options.Whole(0, _STEPS), help="Decisions judged by rollouts, to learn from at the end."
)
@click.option("--resume", is_flag=True, help="Go on from the checkpoint beside --out.")
@options.fights("Fights in the final test, against each rival: 10,000 by default.")
@options.seed
@click.option("--jobs", type=options.Whole(1, 1024), help="Threads for PyTorch: 1 by default.")
@options.variant
@options.as_json
@options.overwrite
def train(
    source: str, scenarios: int | None, varied: bool, variant: options.Variant, as_json: bool, **settings: Any
) -> None:
    """Can an agent learn this?

    It learns one side of a scenario, or any side of a system's random fights: rixe train rpg2 --out mine.npz
    """
    from .. import training

    subject = _subject(source, scenarios, varied, variant)
    settings["opponent"] = imported(settings["opponent"])
    try:
        result = training.train(subject, **settings, progress=True)
    except KeyboardInterrupt:
        complain(tr("To go on from the last checkpoint, if there is one, add --resume to the same command."))
        raise
    if as_json:
        print_json(result.as_dict())
        return
    _show(result, subject.title if isinstance(subject, Scenario) else catalogue.system(result.system).title)
    say("", tr("Saved in {path}, with its curve in {curve}.", path=result.policy, curve=result.curve_file))
    if isinstance(subject, Scenario):
        seat = f"{settings['side'] or subject.sides[subject.players].name}={result.policy}"
        others = tuple(agent for agent in variant.agents if agent.partition("=")[0] != seat.partition("=")[0])
        use = ["run", source, *options.Variant(variant.settings, (*others, seat), variant.party).flags()]
    else:
        use = ["arena", source, "--agent", "veteran", "--agent", str(result.policy)]
    say(tr("To use it: {command}", command=command_line(*use)))


def _subject(source: str, scenarios: int | None, varied: bool, variant: options.Variant) -> Any:
    from ...sim.envs.sampler import USUAL_SIZE, FairScenarios
    from ..curriculum.fights import VariedFights

    try:
        system = None if os.path.isfile(source) else catalogue.system_id(source)  # noqa: PTH113 (it never raises)
    except ValueError:
        system = None
    if system and variant.flags():
        raise InputError(tr("{flag} changes one scenario. Remove it, or name a scenario.", flag=variant.flags()[0]))
    if (scenarios or varied) and not system:
        flag = "--varied" if varied else "--scenarios"
        raise InputError(tr("{flag} is for a whole system. Remove it, or name a system.", flag=flag))
    return (
        (VariedFights if varied else FairScenarios)(system, scenarios or USUAL_SIZE) if system else variant.load(source)
    )


def _show(result: "Training", title: str) -> None:
    last = result.curve[-1]
    facts = {"steps": figure(last.steps), "seconds": figure(last.seconds, ",.0f"), "seed": result.seed}
    heading(f"{title} ({tr('{steps} steps in {seconds} s, seed {seed}', **facts)})")
    rows = [
        ("#" * round(_BAR * point.win), figure(point.steps), figure(point.seconds, ",.0f"), percent(point.win))
        for point in result.curve
    ]
    usual = ("-" * round(_BAR * last.veteran_win), "veteran", "", percent(last.veteran_win))
    table((tr("Learning curve"), tr("Steps"), tr("Seconds"), tr("Wins")), [*rows, None, usual])
    gain = result.test["veteran"].gain
    verdicts = (
        tr("It plays better than veteran.") if gain.low > 0 else "",
        tr("It plays worse than veteran. Raise --steps, and add --resume.") if gain.high < 0 else "",
        tr("It cannot be told from veteran. Raise --steps, and add --resume."),
    )
    heading(f"\n{next(filter(None, verdicts))}")
    where = tr("Final test, on {count} scenarios kept out of training:", count=result.test_scenarios)
    say(where if result.test_scenarios > 1 else tr("Final test, on new dice:"))
    table(
        (tr("Against"), tr("Wins (95% interval)"), tr("Draws"), tr("Veteran in its place")),
        [
            (name, with_interval(m.win), percent(m.draw.mean), with_interval(m.veteran_win))
            for name, m in result.test.items()
        ],
    )
