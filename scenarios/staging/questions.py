"""A question and its answers, as a person reads them."""

from ...sim.core.state import Fight
from ...sim.interface.narration import said, spoken
from ...sim.language.translation import tr
from ..scenario import Scenario


def topic(scenario: Scenario, question: int) -> str:
    return spoken(next(known for known in scenario.mode.questions if known == question))


def prompt(scenario: Scenario, fight: Fight) -> str:
    name = scenario.fighters[fight.decider].label
    if template := scenario.mode.vocabulary.prompts.get(fight.question):
        return tr(template, fighter=name)
    return tr("{fighter}: {topic}?", fighter=name, topic=tr(topic(scenario, fight.question), "Question"))


def answer_label(scenario: Scenario, fighter: int, question: int, answer: int) -> str:
    options = scenario.mode.questions[question]
    if options is None:
        return scenario.fighters[answer].label
    return scenario.mode.vocabulary.label(options(answer), scenario.fighters[fighter].shown) or said(options(answer))
