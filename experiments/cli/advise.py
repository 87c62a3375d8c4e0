"""`rixe advise`."""

import click

from ...scenarios.model.naming import agent_name
from ...sim.language.translation import figure, tr
from ..analyses import advice
from ..statistics.verdict import chance, points, with_interval
from . import options
from .run import title_line
from .screen import heading, print_json, say, table


@click.command()
@click.argument("source", metavar="SCENARIO")
@click.option("--for", "fighter", metavar="FIGHTER", help="A name or an id. By default, whoever's turn it is.")
@options.fights("Fights for each turn that is shown: 4,000 by default, or fewer if they are long.")
@options.seed
@options.jobs
@options.variant
@options.as_json
def advise(
    source: str,
    fighter: str | None,
    fights: int | None,
    seed: int | None,
    jobs: int | None,
    variant: options.Variant,
    as_json: bool,
) -> None:
    """What should this fighter do now?

    Describe the moment with [now] and each fighter's state, or save one with `rixe replay --round`.
    """
    scenario = variant.load(source)
    found = advice.advise(scenario, fighter, fights, seed, jobs=jobs)
    if as_json:
        print_json(found.as_dict())
        return
    entrant, best = scenario.fighters[scenario.fighter_index(found.fighter)], found.turns[0]
    title_line(scenario, tr("{count} fights, seed {seed}", count=figure(found.fights), seed=found.seed))
    heading(
        "\n"
        + tr(
            "Round {number}, {name}. {turn}.",
            number=found.round,
            name=entrant.label,
            turn=best.text[:1].upper() + best.text[1:],
        )
    )
    template = "Left to {agent}, its side wins {win}. Changes are from that, in points; one within its ± may be noise."
    say(tr(template, agent=agent_name(found.agent), win=with_interval(found.usual_win)))
    rows = [
        (str(rank), turn.text, with_interval(turn.win), points(turn.change), chance(turn.any_dead))
        for rank, turn in enumerate(found.turns, 1)
    ]
    table(("", tr("Turn"), tr("Wins (95% interval)"), tr("Change"), tr("A death")), rows, 2)
