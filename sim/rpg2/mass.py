"""Mass combat (4.9): each hero meets as many foes as the odds dictate, and their result carries the battle.

The scenario has counted the foes. Here they are dealt to the heroes and sent in, and the rest is a skirmish.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from ..core.declared import Declared, declarations
from ..core.dice import TIE
from ..core.events import Line, emit
from ..core.machine import start
from ..core.records import Int16, Placed, Slots
from ..core.rounds import call_reserves, is_broken, line_up
from ..core.rule import implements, inherited, rule
from ..core.state import MAX_FIGHTERS, NOBODY, Status
from ..interface.armies import SampledArmy
from ..interface.observation import ROUNDS_SCALE, observe_system
from ..interface.rulings import number
from ..interface.spec import Name, StateError
from ..interface.system import Mode
from ..language.translation import tr
from ..mechanics.casualties import put_out, set_active
from . import observation  # noqa: F401 (their versions of the hooks are extended here)
from .events import Event
from .format.spec import Rpg2Spec
from .format.state_spec import Rpg2State
from .rules import sequence  # noqa: F401 (their versions of the hooks are extended here)
from .rulings import Rules
from .state import Rpg2Fight, Rpg2Fighter

DEALING = 1 << 20  # the deal's first draw in a round, far from those that break ties of initiative


class BattleEvent(Declared):
    """Numbered clear of a skirmish's."""

    COMES_AT = Line("4.9", "{actor} comes at {target}, with {more} more to follow.", more=int), 200


class BattleRules(Rules):
    foes_at_once: int = number(
        1,
        1,
        MAX_FIGHTERS,
        (2, MAX_FIGHTERS),
        "4.9",
        "How many of a hero's foes come at a time. The book leaves it open.",
    )
    rout_at: float = number(
        0.5,
        0.01,
        1,
        (),
        "4.9",
        "The share of an army lost when all who play for it are out. The book counts no losses.",
    )


class Combatant(Rpg2Fighter):
    hero: Int16  # of a foe: the hero to whom it is dealt, or NOBODY
    foes_left: Int16  # of a hero: those dealt to it who still stand
    foes_met: Int16  # and those of them who are on the field


class Battle(Rpg2Fight):
    heroes: Int16  # their team

    fighters: Annotated[Slots[Combatant], MAX_FIGHTERS, Placed.LAST]
    rules: Annotated[BattleRules, Placed.NOT_COPIED]


class CombatantState(Rpg2State):
    aliases: ClassVar[Mapping[str, str]] = {"en réserve": "in_reserve", "héros": "hero"}

    in_reserve: bool = False
    hero: Name | None = None

    def others(self) -> list[tuple[str, str]]:
        return super().others() + ([("hero", self.hero)] if self.hero else [])


class CombatantSpec(Rpg2Spec):
    state: CombatantState | None = None


_start_skirmish = inherited(start, Rpg2Fight)
_observe_skirmish = inherited(observe_system, Rpg2Fight)


@implements(start)
def _start(fight: Battle) -> None:
    _start_skirmish(fight)
    for side in range(fight.setup.side_count):
        if fight.setup.sides[side].players:
            fight.heroes = fight.setup.sides[side].team
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        fighter.hero = NOBODY
        fighter.in_reserve = fighter.team != fight.heroes


@implements(call_reserves)
def _call_reserves(fight: Battle) -> None:
    deal_foes(fight)
    send_wave(fight)


@rule
def deal_foes(fight: Battle) -> None:
    """Share out evenly, by lot, the foes who have no hero or whose hero is out."""
    fight.order_count = 0
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        fighter.draws[TIE] = DEALING
        fighter.foes_left = 0
        fighter.foes_met = 0
        if fighter.status == Status.STANDING:
            line_up(fight, fighter, int(_is_dealt(fight, fighter)))
    for position in range(fight.order_count):
        foe = fight.fighters[fight.order[position]]
        if foe.team != fight.heroes:
            if not _is_dealt(fight, foe):
                foe.hero = _least_beset(fight)
            if foe.hero != NOBODY:
                fight.fighters[foe.hero].foes_left += 1
                fight.fighters[foe.hero].foes_met += int(not foe.in_reserve)


@rule
def _is_dealt(fight: Battle, foe: Combatant) -> bool:
    return foe.hero != NOBODY and fight.fighters[foe.hero].status == Status.STANDING


@rule
def _least_beset(fight: Battle) -> int:
    chosen = NOBODY
    for position in range(fight.order_count):
        hero = fight.fighters[fight.order[position]]
        if hero.team == fight.heroes and (chosen == NOBODY or hero.foes_left < fight.fighters[chosen].foes_left):
            chosen = hero.index
    return chosen


@rule
def send_wave(fight: Battle) -> None:
    """A foe steps in once its hero has room for it. When its side has broken, it leaves without a fight."""
    for position in range(fight.order_count):
        foe = fight.fighters[fight.order[position]]
        if not foe.in_reserve:
            continue
        if is_broken(fight, foe.side):
            put_out(fight, foe, Status.FLED)
        elif foe.hero == NOBODY:  # enemies of the heroes fight on among themselves
            _step_in(fight, foe)
        elif max(fight.sheets[foe.index].arrives, fight.sheets[foe.hero].arrives) <= fight.round_number:
            hero = fight.fighters[foe.hero]
            if hero.foes_met < fight.rules.foes_at_once:
                _step_in(fight, foe)
                foe.target = hero.index
                if hero.foes_met == 0:
                    hero.target = foe.index
                hero.foes_met += 1
                emit(fight, BattleEvent.COMES_AT, foe.index, hero.index, more=hero.foes_left - hero.foes_met)


@rule
def _step_in(fight: Battle, foe: Combatant) -> None:
    """One who is not overdue comes in with its round of arrival, and so can be surprised."""
    foe.in_reserve = False
    set_active(fight, foe, fight.sheets[foe.index].arrives < fight.round_number)


@implements(observe_system)
def _observe(fight: Battle, viewer: Combatant) -> None:
    """The fields are a skirmish's, so that one policy plays both. A foe in reserve is at least a round away."""
    _observe_skirmish(fight, viewer)
    for row in range(fight.setup.fighter_count):
        fighter = fight.fighters[fight.row_fighters[row]]
        if fighter.in_reserve and fighter.status == Status.STANDING:
            fight.rows[row].arrives_in = max(fight.rows[row].arrives_in, 1 / ROUNDS_SCALE)


def battle(skirmish: Mode) -> Mode:
    def condition(fight: Battle, fighter: Combatant, spec: Any) -> Iterator[str]:
        if fighter.in_reserve and fighter.status == Status.STANDING:
            yield tr("in reserve")
        yield from skirmish.condition(fight, fighter, spec)

    def write_state(fight: Battle, fighter: Combatant, spec: CombatantSpec, index_of: Callable[[str], int]) -> None:
        """A foe that has a state is on the field, unless the state says otherwise."""
        skirmish.write_state(fight, fighter, spec, index_of)
        state = spec.state or CombatantState.model_validate({})
        if fighter.team == fight.heroes and (state.in_reserve or state.hero):
            raise StateError("hero" if state.hero else "in_reserve", tr("only the heroes' foes have this. Remove it."))
        if state.hero:
            fighter.hero = index_of(state.hero)
            if fight.fighters[fighter.hero].team != fight.heroes:
                raise StateError("hero", tr("{hero} is not on the players' team. Name a hero.", hero=state.hero))
        fighter.in_reserve = state.in_reserve
        on_field = fighter.status == Status.STANDING and not state.in_reserve
        set_active(fight, fighter, on_field and spec.arrives < fight.setup.first_round)

    def read_state(fight: Battle, fighter: Combatant, spec: CombatantSpec, ids: Sequence[str]) -> dict[str, Any]:
        own = {"in_reserve": fighter.in_reserve, "hero": fighter.hero != NOBODY and ids[fighter.hero]}
        return skirmish.read_state(fight, fighter, spec, ids) | {key: value for key, value in own.items() if value}

    return replace(
        skirmish,
        fight=Battle,
        fighter=CombatantSpec,
        army=SampledArmy,
        lines=declarations(Event, BattleEvent),
        condition=condition,
        write_state=write_state,
        read_state=read_state,
        reads=skirmish.reads - {"ground"},
    )
