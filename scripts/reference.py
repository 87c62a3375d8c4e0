"""Write docs/reference and docs/schema from the code: python scripts/reference.py [SYSTEM]..."""

import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from rixe.agents.runtime.spaces import Layout
from rixe.agents.tactics.words import TARGETING, condition_listing, order_listing
from rixe.sim.interface import catalogue
from rixe.sim.interface.conditions import MEASURES
from rixe.sim.interface.system import Mode

DOCS = Path(__file__).parents[1] / "docs"


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headers, ["---"] * len(headers), *rows]
    return "".join("| " + " | ".join(str(cell).replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def runs(names: Sequence[str], stem: Callable[[str], str]) -> Iterator[tuple[object, str, list[str]]]:
    """Positions grouped by what their names share."""
    for name, group in groupby(enumerate(names), lambda item: stem(item[1])):
        items = list(group)
        yield (f"{items[0][0]}–{items[-1][0]}" if len(items) > 1 else items[0][0]), name, [text for _, text in items]


def fields(names: Sequence[str]) -> str:
    listed = []
    for span, name, members in runs(names, lambda name: re.split(r"[\[.]", name)[0]):
        inner = list(dict.fromkeys(member.split(".")[1] for member in members if "." in member))
        listed.append(f"{span} `{name}`" + (f" ({'each: ' * ('[' in members[0])}{', '.join(inner)})" if inner else ""))
    return ", ".join(listed)


def section(name: str, mode: Mode) -> str:
    layout = Layout(mode, 1, 1)
    rulings = [
        (f"`{key}`", f"`{json.dumps(r.default)}`", r.allowed, r.section, r.reason) for key, r in mode.rulings.items()
    ]
    own = {word: text for word, text in condition_listing(mode).items() if word.removesuffix(" ...") not in MEASURES}
    words = [("if", f"`{word}`", text) for word, text in own.items()]
    words += [("then", f"`{word}`", text) for word, text in order_listing(mode).items() if word not in TARGETING]
    actions = [
        (span, question, ", ".join(text.partition(": ")[2] for text in texts))
        for span, question, texts in runs(layout.action_names[:-1], lambda name: name.partition(":")[0])
    ]
    actions.append((f"{layout.first_target} and up", "any question about a fighter", "one for each row of `fighters`"))
    observed = [
        ("`fight`", len(layout.fight_fields), fields(layout.fight_fields)),
        ("a row of `fighters`", len(layout.fighter_fields), fields(layout.fighter_fields)),
    ]
    return "\n".join(
        [
            f'## `mode = "{name}"`\n\n### Rulings\n',
            table(["Key", "Default", "Values", "Section", "Reason"], rulings),
            f"Manoeuvres for `forbid`: {', '.join(f'`{word}`' for word in mode.manoeuvres) or 'none'}.\n",
            "### Words for [tactics files](../tactics.md)\n",
            table(["After", "Word", "Meaning"], words),
            "### [Environment](../environments.md), `-v1`\n",
            table(["Actions", "Question", "Options"], actions),
            table(["Observation", "Size", "Positions"], observed),
            table(
                ["Reward", "When"],
                [
                    ("+1", "the learner's team wins"),
                    ("−1", "another team wins"),
                    ("0", "a draw, and every earlier step"),
                ],
            ),
        ]
    )


def page(system: str) -> str:
    book = catalogue.system(system)
    head = f"# {book.title}: reference\n\nGenerated from the code. See [its page](../systems/{system}.md).\n"
    return "\n".join([head, *(section(*item) for item in book.modes.items())])


if __name__ == "__main__":
    for system in sys.argv[1:] or catalogue.SYSTEMS:
        (DOCS / "reference" / f"{system}.md").write_text(page(system), encoding="utf-8")
    for schema in () if sys.argv[1:] else (DOCS / "schema").glob("*.json"):
        command = [sys.executable, "-m", "rixe.experiments.cli", "schema", schema.stem, "--lang", "en"]
        schema.write_bytes(subprocess.run(command, check=True, capture_output=True).stdout)
