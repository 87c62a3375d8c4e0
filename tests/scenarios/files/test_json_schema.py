"""The published JSON Schemas are current, pass every shipped file, and flag mistakes."""

import json
import tomllib

import pytest

from support import ROOT
from support.commands import rixe
from support.files import fight

FILES = {
    "scenario": [
        "scenarios/encounters/*/*",
        "scenarios/mirrors/*/*",
        "benchmarks/*",
        "tests/data/format-1/*-under-way",
    ],
    "roster": ["scenarios/bestiaries/*", "tests/data/format-1/party"],
    "tactics": ["agents/tactics/playbooks/**/*", "tests/data/format-1/tactics"],
    "experiment": ["experiments/studies/*", "tests/data/format-1/experiment"],
}


def validator(kind):
    checker = pytest.importorskip("jsonschema").Draft7Validator
    schema = json.loads((ROOT / "docs" / "schema" / f"{kind}.json").read_text(encoding="utf-8"))
    checker.check_schema(schema)
    return checker(schema)


@pytest.mark.parametrize("kind", FILES)
def test_the_published_schema_is_current_and_passes_every_shipped_file(kind):
    published = (ROOT / "docs" / "schema" / f"{kind}.json").read_text(encoding="utf-8")
    assert rixe("schema", kind).out == published, "run `make reference`"
    checker, paths = validator(kind), [path for pattern in FILES[kind] for path in ROOT.glob(f"{pattern}.toml")]
    assert paths
    errors = {path.name: checker.iter_errors(tomllib.loads(path.read_text(encoding="utf-8"))) for path in paths}
    assert [(name, error.json_path, error.message[:99]) for name in errors for error in errors[name]] == []


def test_the_schema_flags_mistakes_and_lets_french_through():
    checker = validator("scenario")
    assert checker.is_valid(fight([{"nom": "A", "compétences": {}, "weapons": "mace"}], titre="x"))
    for wrong in (
        fight(distnce=1),
        fight(rules={"many_attackers": 2}),
        fight(side_a={"morale": 2}),
        fight([{"name": "A", "stats": {"FOR": 3}}]),
        fight([{"name": "A", "weapons": [{"name": "x", "rnage": 3}]}]),
    ):
        assert not checker.is_valid(wrong), wrong
