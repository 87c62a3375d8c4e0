"""Why an agent answered as it did."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...agents.tactics.assembly import Assembler
from ...agents.tactics.fitting import fitted
from ...agents.tactics.interpreter import Playbook, scripted_choice
from ...agents.tactics.rules import Rule, Tactics
from ...agents.tactics.words import Words
from ...scenarios.errors import located
from ...scenarios.staging.questions import action_of
from ...sim.core import records
from ...sim.language.translation import tr
from ..statistics.verdict import rounded
from .course import Step
from .odds import played_out
from .turns import legal_actions, plain_answer


def reasons_for(steps: Sequence[Step], seed: int, fights: int) -> list[str]:
    """The rules of its tactics that spoke, then the players' chances after its first answer and after the others."""
    rules: dict[str, list[str]] = {}
    for step in steps:
        if step.answer and isinstance(agent := step.stage.engine.agents[step.answer.fighter], Tactics):
            rule = _rule_behind(step, agent)
            text = action_of(step.stage.scenario, *step.answer[:3]).text
            reason = rule.in_words() if rule else tr("The plain choice: none of its orders calls for another.")
            rules.setdefault(reason, []).append(text)
    lines = [located(", ".join(dict.fromkeys(answers)), reason) for reason, answers in rules.items()]
    mains = [
        step for step in steps if step.answer and action_of(step.stage.scenario, *step.answer[:3]).question == "action"
    ]
    return [*map(str, lines), *_chances((mains or steps)[-1], seed, fights)]


def _rule_behind(step: Step, tactics: Tactics) -> Rule | None:
    assert step.answer
    scenario, fight = step.stage.scenario, step.stage.load(step.before)
    if step.answer.choice == plain_answer(fight):
        return None
    playbook = records.new(Playbook)
    assembler = Assembler(playbook, scenario.mode)
    for rule in fitted(tactics.rules, Words(scenario), fight, fight.decider):
        for order in rule.orders:
            alone = replace(rule, orders=(order,))
            if scripted_choice(fight, playbook, assembler.program([alone])) == step.answer.choice:
                return replace(alone, conditions=tuple(one for one in rule.conditions if "d100" not in one.name))
    return None


def _chances(step: Step, seed: int, fights: int) -> Iterator[str]:
    assert step.answer
    legal = legal_actions(step.stage, step.stage.load(step.before))
    wins = {
        one: played_out(step.stage, step.before, seed, fights, one.code[1]).trial.estimate("win") for one in legal[:12]
    }
    chosen = step.answer.choice
    ranked = sorted(wins, key=lambda one: (one.code[1] != chosen, wins[one].mean))[:4]
    chances = ", ".join(f"{one.text} {rounded(wins[one])}" for one in ranked)
    yield tr("The players' chance of winning after each choice: {chances}.", chances=chances)
