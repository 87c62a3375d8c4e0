"""Writes a scenario's agents into `Controllers`."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache

from ...scenarios import Scenario
from ...scenarios.staging.stage import write_forbidden
from ...sim.core import records
from ...sim.core.state import ERRANDS, MAX_QUESTIONS, NO_ANSWER, Fight, Mind, Move
from ...sim.interface import catalogue
from ..learned.inputs import Briefer
from ..learned.policies import Learned
from ..registry import DEFAULT_AGENT, Agent, Master, PythonPolicy, Random, Searching
from ..search.portfolio import write_portfolio
from ..tactics.assembly import Assembler
from ..tactics.fitting import fitted
from ..tactics.reading import read_tactics
from ..tactics.rules import Tactics
from ..tactics.words import Words
from .controllers import AT_RANDOM, PAUSE, Controllers, Kind
from .spaces import Layout, briefed_measures


def assign_controllers(
    scenario: Scenario, fight: Fight, agents: Sequence[Agent], external: Collection[int] = (), advised: bool = False
) -> Controllers:
    """Python answers for the fighters in `external`, and for its own policies. If `advised`, their agents suggest."""
    controllers, names = records.new(Controllers), Words(scenario)
    controllers.given = controllers.suggested = NO_ANSWER
    controllers.workspace.briefer = _briefer(scenario.system, scenario.spec.mode)
    assembler = Assembler(controllers.playbook, scenario.mode)
    programs: dict[tuple[object, ...], int] = {}
    vocabulary = scenario.mode.vocabulary
    needs = {vocabulary.shoots, *(order.needs for order in vocabulary.orders.values() if order.needs)}

    def program(tactics: Tactics, index: int) -> int:
        sheet, apart = fight.sheets[index], fight.setup.has_goals or any(rule.fighters for rule in tactics.rules)
        key = (id(tactics), tuple(sheet.forbidden), index if apart else -1, *(need(sheet) for need in needs))
        if key not in programs:
            programs[key] = assembler.program(list(fitted(tactics.rules, names, fight, index)))
        return programs[key]

    plain, thinks = Tactics("basic", ()), any(isinstance(agent, Searching | Learned) for agent in agents)
    usual = read_tactics(DEFAULT_AGENT, scenario) if thinks else plain
    if any(isinstance(agent, Master) for agent in agents):
        write_portfolio(controllers, assembler, names, fight)
    for index, agent in enumerate(agents):
        place, mindless = controllers.fighters[index], fight.sheets[index].mind == Mind.MINDLESS
        place.external = index in external or isinstance(agent, PythonPolicy)
        place.kind, place.assumed_script = Kind.SCRIPTED, program(plain if mindless else usual, index)
        place.script = program(agent, index) if isinstance(agent, Tactics) else place.assumed_script
        if isinstance(agent, Random):
            place.script = AT_RANDOM
        elif isinstance(agent, Master):
            place.kind, place.rollouts = Kind.MASTER, agent.rollouts
            place.network = records.address(agent.policy.network) if agent.policy else 0
        elif isinstance(agent, Searching):
            place.kind, place.rollouts = Kind.SEARCH, agent.rollouts
        elif isinstance(agent, Learned):
            place.kind, place.network = Kind.LEARNED, records.address(agent.network)
        if isinstance(agent, PythonPolicy) or (place.external and not advised):
            place.kind = Kind.NONE
        controllers.active_scripts[index] = (
            place.script if place.kind == Kind.SCRIPTED and not place.external else PAUSE
        )
    return controllers


@cache
def _briefer(system: str, mode: str) -> Briefer:
    rules, briefer = catalogue.system(system).modes[mode], records.new(Briefer)
    layout, measures = Layout(rules, 0), briefed_measures(rules)
    briefer.option_count, briefer.measure_count = layout.first_target, len(measures)
    for question, offset in enumerate(layout.offsets):
        briefer.offsets[question], briefer.widths[question] = offset, layout.widths[question]
    for position, known in enumerate(measures):
        briefer.codes[position] = known.code
        briefer.halves[position] = known.steps[len(known.steps) // 2] if known.steps else 1.0
    return briefer


def forbid_for(
    scenario: Scenario, fight: Fight, agents: Sequence[Agent], external: Collection[int], version: int | None
) -> None:
    """Add what each fighter's own tactics forbid to what the scenario does, and the moves that it has no action for."""
    for index, agent in enumerate(agents):
        own = agent.forbid if isinstance(agent, Tactics) and index not in external else ()
        write_forbidden(fight.sheets[index], scenario.mode, (*scenario.fighters[index].forbid, *own))
        rules = fitted(agent.rules, Words(scenario), fight, index) if isinstance(agent, Tactics) else ()
        fight.sheets[index].ruthless = fight.setup.has_captives and any(
            order.move == Move.KILL_CAPTIVE for rule in rules for _, order in rule.orders
        )
        unadvised = isinstance(agent, Learned) and not agent.network.advised  # or it would do them when told to
        first_spaces = unadvised or (isinstance(agent, PythonPolicy) and agent.version == 0)
        if first_spaces or (index in external and version == 0):
            _forbid_errands(scenario, fight, index)


def _forbid_errands(scenario: Scenario, fight: Fight, index: int) -> None:
    for question, options in scenario.mode.questions.items():
        if options is Move and fight.setup.has_ground_or_captives:
            fight.sheets[index].forbidden[question] |= sum(1 << move for move in ERRANDS)


def plan_turn(
    controllers: Controllers, fighter: int, round_number: int, answers: Mapping[int, int], judge: Learned | None = None
) -> None:
    """Give a scripted fighter its answer to each of these questions, the first time that it is put in a round.

    With a `judge`, a fight stops soon afterwards with no winner, and its win chance is added to `controllers.chances`.
    """
    controllers.fighters[fighter].network, controllers.chances = records.address(judge.network) if judge else 0, 0.0
    controllers.fighters[fighter].kind, controllers.active_scripts[fighter], controllers.plan_round = (
        Kind.PLANNED,
        PAUSE,
        round_number,
    )
    for question in range(MAX_QUESTIONS):
        controllers.plan[question] = answers.get(question, NO_ANSWER)
