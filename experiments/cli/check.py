"""`rixe check`."""

import click

from ...sim.language.translation import tr
from ..analyses import checks
from . import options
from .run import title_line
from .screen import heading, print_json, say


@click.command()
@click.argument("source", metavar="SCENARIO")
@options.variant
@options.as_json
def check(source: str, variant: options.Variant, as_json: bool) -> None:
    """How was my file understood?"""
    found = checks.check(variant.load(source))
    if as_json:
        print_json(found.as_dict())
        return
    title_line(found.scenario)
    say(tr("A * marks a value that was assumed."), "", *found.settings)
    for side in found.sides:
        heading(f"\n{side.title}")
        say(f"  {side.settings}".rstrip())
        for group in side.groups:
            say("", *(f"  {name}" for name in group.fighters.values()), *(f"    {line}" for line in group.sheet))
