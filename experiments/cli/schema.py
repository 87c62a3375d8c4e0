"""`rixe schema`."""

import json

import click

from ...agents.tactics.reading import TacticsSpec
from ...scenarios.files.json_schema import roster_schema, scenario_schema, schema_of
from ..analyses.sweep.experiment_files import ExperimentSpec
from ..storage.atomic_write import save_text
from . import options

KINDS = {
    "scenario": scenario_schema,
    "roster": roster_schema,
    "tactics": lambda: schema_of(TacticsSpec, "rixe tactics"),
    "experiment": lambda: schema_of(ExperimentSpec, "rixe experiment"),
}


@click.command()
@click.argument("kind", type=click.Choice(list(KINDS), False), default="scenario")
@click.option("--out", metavar="FILE", help="Where to write it.")
@options.overwrite
def schema(kind: str, out: str | None, overwrite: bool) -> None:
    """A JSON Schema, with which an editor completes and checks your files."""
    text = json.dumps(KINDS[kind](), indent=1)
    if out:
        save_text(out, text + "\n", overwrite)
    else:
        print(text)
