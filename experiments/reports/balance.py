"""The report of `balance`."""

from dataclasses import replace

from ...sim.language.translation import figure, tr
from ..analyses.balance.balancing import Answer, Balance, conclusion, measured, next_step, remarks, stakes
from ..analyses.balance.wording import change_in_words
from ..statistics.verdict import with_interval
from .charts import Bars, Curves, Measure, Row, Table, amounts, chances, scale_along, with_margin
from .outcome import Outcome, risk_name
from .sweep import is_numeric

_MOST_CURVES = 4
_FINALISTS = 12


def balance_page(found: Balance) -> str:
    best = found.best
    answers = [best, *found.others, *([found.before] if best.values else [])]
    measures = _measures(found, answers)
    rows = [
        Row(
            answer.text,
            [answer.reached.get(name) or measured(answer.result, name) for name in measures],
            tr("on target") if answer.met else tr("off target"),
        )
        for answer in answers
    ]
    tried = [
        (
            change_in_words(t.values),
            *(with_interval(t.measures[name]) for name in ("win", "death")),
            with_margin(t.measures["rounds"]),
            figure(t.fights),
        )
        for t in found.tried
    ]
    outcome, aim = (
        Outcome(best.scenario, best.result),
        tr("Aim: {targets}.", targets=", ".join(map(str, found.targets))),
    )
    return outcome.page(
        "balance.html",
        tr("Balancing the fight"),
        [conclusion(found), *remarks(found), *next_step(found), aim, *stakes(found.targets, best)],
        facts=[outcome.facts()[0], tr("{count} variants, seed {seed}", count=len(found.tried), seed=found.seed)],
        answers=[
            Bars([m], [r._replace(estimates=[r.estimates[i]]) for r in rows]) for i, m in enumerate(measures.values())
        ],
        paths=[(answer.text, change_in_words(answer.values)) for answer in answers if answer.values],
        search=_curves(found, measures) or [_finalists(found, measures)],
        tried=Table((tr("Change", "variant"), tr("Wins"), risk_name(best.scenario), tr("Rounds"), tr("Fights")), tried),
    )


def _measures(found: Balance, answers: list[Answer]) -> dict[str, Measure]:
    """The win chance, and whatever else is aimed at, and a high risk of a death."""
    aims = {aim.measure: aim.value for aim in found.targets}
    lengths = [*(answer.result.rounds for answer in answers), *(t.measures["rounds"] for t in found.tried)]
    measures = {
        "win": chances(tr("Wins")),
        "death": chances(risk_name(found.best.scenario), "bad"),
        "wipe": chances(tr("Wiped out"), "bad"),
        "cost": chances(tr("Hit points lost"), "bad"),
        "rounds": amounts(tr("Rounds"), [*lengths, replace(lengths[0], high=aims.get("rounds", 0))]),
    }
    shown = {"win", *aims, *(["death"] if any(answer.caution for answer in answers) else [])}
    return {name: replace(m, target=aims.get(name)) for name, m in measures.items() if name in shown}


def _finalists(found: Balance, measures: dict[str, Measure]) -> Bars:
    """The variants that stayed longest in the running, by the last measure aimed at."""
    name, measure = [item for item in measures.items() if item[1].target is not None][-1]
    kept = sorted(found.tried, key=lambda t: -t.fights)[:_FINALISTS]
    kept.sort(key=lambda t: -t.measures[name].mean)
    return Bars([measure], [Row(change_in_words(t.values), [t.measures[name]]) for t in kept])


def _curves(found: Balance, measures: dict[str, Measure]) -> list[Curves]:
    """Along the longest run of numbers, with the other paths at a few values or else at those chosen."""
    numeric = [path for path, values in found.axes.items() if is_numeric(values)]
    if not numeric:
        return []
    across = max(numeric, key=lambda path: len(found.axes[path]))

    def rest(values: dict[str, object]) -> str:
        return change_in_words({p: v for p, v in values.items() if p != across}) if len(values) > 1 else ""

    tried = sorted((t for t in found.tried if across in t.values), key=lambda t: t.values[across])
    labels = list(dict.fromkeys(rest(dict(t.values)) for t in tried))
    labels = labels if len(labels) <= _MOST_CURVES else [rest(dict(found.best.values))]
    lines = {label: [t for t in tried if rest(dict(t.values)) == label] for label in labels}
    return [
        Curves(
            measure,
            across,
            scale_along(found.axes[across]),
            {label: [(t.values[across], t.measures[name]) for t in line] for label, line in lines.items()},
            measure.title,
        )
        for name, measure in measures.items()
    ]
