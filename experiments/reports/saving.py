"""`report`: from Python, the page that `--report` writes."""

import os
from typing import Any

from ...scenarios import InputError, Scenario
from ...sim.language.translation import tr
from ..analyses.arena import Arena
from ..analyses.balance.balancing import Balance
from ..analyses.cards.card import Card
from ..analyses.cards.wording import Wording
from ..analyses.day.days import Day
from ..analyses.play_range import DEFAULT_FIGHTS, if_played
from ..analyses.stress.stressing import Stress
from ..analyses.sweep.sweeping import Sweep
from ..running.progress import per_call
from ..running.results import Result
from ..storage.atomic_write import refuse_existing, save_text
from .arena import arena_page
from .balance import balance_page
from .card import card_page
from .day import day_page
from .outcome import run_page
from .stress import stress_page
from .sweep import sweep_page


@per_call
def report(
    result: Result | Stress | Balance | Sweep | Day | Arena | Card,
    path: str | os.PathLike[str] | None = None,
    *,
    overwrite: bool = False,
    lang: str | None = None,
) -> str:
    """The page's HTML, which is also saved if a path is given."""
    if path is not None:
        if not os.fspath(path).lower().endswith((".html", ".htm")):
            raise InputError(tr("--report {path}: end the name with .html, so that it opens.", path=path))
        refuse_existing(path, overwrite)
    page = _page(result)
    if path is not None:
        save_text(path, page, overwrite)
    return page


def _page(result: Any) -> str:
    match result:
        case Result(scenario=scenario, summary=summary):
            return run_page(scenario, summary, if_played(scenario, min(summary.fights, DEFAULT_FIGHTS), summary.seed))
        case Stress(scenario=Scenario() as scenario):
            return stress_page(scenario, result)
        case Sweep(scenario=Scenario() as scenario, rows=[_, *_]):
            return sweep_page(scenario, result)
        case Balance():
            return balance_page(result)
        case Day():
            return day_page(result.chain, result)
        case Arena():
            return arena_page(result.scenarios, result)
        case Card():
            return card_page(Wording(result))
    raise InputError(tr("a report is of one run, stress, balance, sweep, day, arena or card. Give what it returned."))
