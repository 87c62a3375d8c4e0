"""`rixe tactics`."""

from pathlib import Path

import click

from ...scenarios import InputError
from ...scenarios.errors import located
from ...sim.language.translation import tr
from ..analyses.cards.card import SEARCHER, make_card
from ..analyses.cards.wording import Wording
from ..storage.atomic_write import refuse_existing, save_text
from ..storage.inputs import agent_files
from . import file_guard, options
from .screen import complain, heading, print_json, say, table


@click.command()
@click.argument("source", metavar="SCENARIO")
@click.option("--side", help="Whose card it is; the players' first enemy by default.")
@click.option(
    "--aim",
    default="win",
    metavar="win|survive|close",
    help="To win, to stay alive, or to lose a hard fight without killing.",
)
@click.option("--like", metavar="AGENT", help="A temperament to keep, such as berserker, or a tactics file.")
@click.option("--hang-back", is_flag=True, help="Allow rules that keep a fighter, such as a leader, from attacking.")
@click.option("--effort", type=float, default=1.0, help="How long to look for rules: 2 is twice the usual.")
@click.option(
    "--search",
    "searcher",
    default=SEARCHER,
    metavar="AGENT",
    help=f"The strong agent to compare with; {SEARCHER} by default.",
)
@options.fights("Fights for measuring the card: 10,000 by default. The strong agent plays a hundredth of that.")
@options.seed
@options.jobs
@options.variant
@options.as_json
@click.option("--markdown", is_flag=True, help="Print the card as Markdown.")
@click.option(
    "--out",
    "outs",
    multiple=True,
    metavar="FILE",
    help="Save it: .toml to run as an agent, .md or .html to read. Repeatable.",
)
@click.option("--report", metavar="FILE.html", help="Save it as a sheet to print.")
@options.overwrite
def tactics(
    source: str,
    side: str | None,
    aim: str,
    like: str | None,
    hang_back: bool,
    effort: float,
    searcher: str,
    fights: int | None,
    seed: int | None,
    jobs: int | None,
    variant: options.Variant,
    as_json: bool,
    markdown: bool,
    outs: tuple[str, ...],
    report: str | None,
    overwrite: bool,
) -> None:
    """How should I play these NPCs?"""
    if as_json and markdown:
        raise InputError(tr("--json and --markdown both print the card. Keep one, and save the other with --out."))
    files = {path: Path(path).suffix.lower() for path in outs} | ({report: ".html"} if report else {})
    for path, suffix in files.items():
        if suffix not in (".toml", ".md", ".html"):
            raise InputError(tr("--out {path}: end the name in .toml, .md or .html.", path=path))
        file_guard.writes(path)
    file_guard.reads(agent_files(like, searcher))
    scenario = variant.load(source)
    for path in files:
        refuse_existing(path, overwrite)
    card = make_card(
        scenario,
        side,
        aim,
        like,
        fights,
        seed,
        effort=effort,
        searcher=searcher,
        hang_back=hang_back,
        jobs=jobs,
        progress=True,
    )
    wording = Wording(card)
    for path, text in [(path, _text(wording, suffix)) for path, suffix in files.items()]:
        save_text(path, text, overwrite)
        complain(tr("Saved in {path}.", path=path))
    if as_json:
        print_json(card.as_dict())
    elif markdown:
        say(*wording.markdown().splitlines())
    else:
        _show(wording)


def _text(wording: Wording, suffix: str) -> str:
    if suffix == ".html":
        from ..reports.card import card_page

        return card_page(wording)
    return wording.toml() if suffix == ".toml" else wording.markdown()


def _show(wording: Wording) -> None:
    heading(located(wording.title, wording.subtitle))
    say(f"{wording.aim} {wording.risk()}", wording.how, wording.otherwise, *wording.terms())
    for sheet in wording.sheets():
        heading(f"\n{sheet.name}")
        say(*(f"  {located(label, text)}" for label, text in sheet.figures))
        if sheet.steps:
            steps = [(step.moment, f"{step.number}.", step.text, step.adds) for step in sheet.steps]
            table((tr("When"), "", tr("Rule"), wording.adds), steps, 3)
        say(*sheet.remarks)
    for headers, rows in wording.worth():
        table(headers, rows)
    say("", wording.method)
