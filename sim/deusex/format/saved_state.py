"""A DeusEx fighter's `state`: its keys in a scenario file, and how they go into its record and back."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import Field

from ...core.decisions import has, option
from ...core.state import NOBODY, Status
from ...interface.spec import MOST_HP, Name, OneOrMany, StateError, StateSpec, item_index, item_key, one_of, same
from ...language.translation import tr
from ...mechanics.field import in_reach
from ..rules.ranged import note_if_empty
from ..rules.stress import trouble_phase
from ..rules.tables import FATAL, GRAVE, LAST_PHASE, Incident
from ..state import MOST_POINTS, UNCOUNTED, Action, DeusExFight, DeusExFighter, Tally, WeaponSlot

if TYPE_CHECKING:
    from .spec import DeusExSpec

_BARE_HANDS = "bare hands"
# Each option, and the keys that mean nothing without it.
_KEYS_OF = {
    "stress": ("stress", "shocks", "despairs_in", "phase", "incidents_met", "tests_owed"),
    "task_total": ("work",),
    "retry_malus": ("off_balance",),
    "deusex_effect": ("deusex_test_used",),
}
_INCIDENTS = {
    "meurtre vu": "killing_seen",
    "créature aperçue": "creature_glimpsed",
    "perte apprise": "loss_learnt",
    "perte vue": "loss_seen",
    "créature affrontée": "creature_faced",
}

Count = Annotated[int, Field(ge=0, le=100_000)]
Rounds = Annotated[int, Field(ge=1, le=11)]
Incidents = Annotated[
    list[Annotated[str, one_of("incident", [incident.name.lower() for incident in Incident], _INCIDENTS)]],
    Field(max_length=1000),
    OneOrMany,
]


class DeusExState(StateSpec):
    aliases: ClassVar[Mapping[str, str]] = {
        "blessures": "wounds",
        "meurt dans": "dies_in",
        "munitions": "ammo",
        "ammunition": "ammo",
        "réserve": "spare",
        "arme": "weapon",
        "réserve deusex": "deusex",
        "test deusex utilisé": "deusex_test_used",
        "immobilise": "holding",
        "prises gagnées": "hold_wins",
        "déséquilibré": "off_balance",
        "travail": "work",
        "ps": "stress",
        "chocs": "shocks",
        "désespère dans": "despairs_in",
        "incidents vécus": "incidents_met",
        "tests dus": "tests_owed",
    }
    stands_without_hp = True

    wounds: Annotated[int, Field(ge=0, le=MOST_HP)] | None = None
    dies_in: Rounds | None = None
    weapon: Name | None = None
    # By a weapon's name, or its number in the list.
    ammo: dict[str, Count] = {}
    spare: dict[str, Count] = {}
    deusex: int | None = Field(None, ge=0, le=MOST_POINTS)
    deusex_test_used: bool = False
    holding: Name | None = None
    hold_wins: int | None = Field(None, ge=1, le=10_000)
    off_balance: Annotated[str, one_of("attack", ["strike", "hold"], {"coup": "strike", "prise": "hold"})] | None = None
    work: Count = 0
    stress: int | None = Field(None, ge=-1000, le=1000)
    shocks: int | None = Field(None, ge=0, le=10_000)
    despairs_in: Rounds | None = None
    phase: int | None = Field(None, ge=0, le=LAST_PHASE)
    incidents_met: Incidents = []
    tests_owed: Incidents = []

    def others(self) -> list[tuple[str, str]]:
        return super().others() + ([("holding", self.holding)] if self.holding else [])


def write_state(fight: DeusExFight, fighter: DeusExFighter, spec: "DeusExSpec", index_of: Callable[[str], int]) -> None:
    state = spec.state or DeusExState.model_validate({})
    for ruling, keys in _KEYS_OF.items():
        for key in keys:
            if not getattr(fight.rules, ruling) and getattr(state, key) != DeusExState.model_fields[key].default:
                text = tr("it does nothing unless [rules] sets {ruling}. Set that, or remove it.", ruling=ruling)
                raise StateError(key, text)
    _write_mind(fight, fighter, state)
    _write_health(fight, fighter, state)
    _write_arms(fight, fighter, spec, state)
    _write_melee(fight, fighter, state, index_of)
    if state.deusex is not None:
        if state.deusex > fighter.points:
            text = tr("its pool is {points}. Lower this, or raise the fighter's own deusex.", points=fighter.points)
            raise StateError("deusex", text)
        fight.points_left += state.deusex - fighter.points
        fighter.points = state.deusex
    fighter.luck_called = state.deusex_test_used
    fight.miracles_called |= option(fighter.team, state.deusex_test_used)
    fighter.work = state.work
    fight.work_done[fighter.team] += state.work
    if fight.work_done[fighter.team] >= fight.rules.task_total > 0:
        text = tr("the task is already done at {task_total}. Lower it.", task_total=fight.rules.task_total)
        raise StateError("work", text)


def _write_mind(fight: DeusExFight, fighter: DeusExFighter, state: DeusExState) -> None:
    sheet = fight.sheets[fighter.index]
    if state.stress is not None:
        if state.stress > sheet.max_stress:
            text = tr("it is above the maximum of {max_stress}. Lower it.", max_stress=sheet.max_stress)
            raise StateError("stress", text)
        fighter.stress = state.stress
    fighter.shocks = int(fighter.stress < sheet.max_stress) if state.shocks is None else state.shocks
    if state.phase is not None and not sheet.troubled:
        raise StateError("phase", tr("it has no trouble. Give it one, or remove this."))
    if state.phase == LAST_PHASE and fighter.status == Status.STANDING:
        raise StateError("phase", tr('nobody stands in the last phase. Add status = "down".'))
    if sheet.troubled:
        fighter.tallies[Tally.TROUBLE_PHASE] = trouble_phase(fighter.stress) if state.phase is None else state.phase
    for name in state.incidents_met + state.tests_owed:
        fighter.incidents_met |= option(Incident[name.upper()])
    for name in state.tests_owed:
        fighter.incidents[Incident[name.upper()]] += 1


def _write_health(fight: DeusExFight, fighter: DeusExFighter, state: DeusExState) -> None:
    for key, clock, points in (("hp", "dies_in", fighter.hp), ("stress", "despairs_in", fighter.stress)):
        if points <= FATAL and fighter.status != Status.DEAD:
            raise StateError(key, tr('nobody lives at {fatal} or less. Write status = "dead".', fatal=FATAL))
        if points <= GRAVE and fighter.status not in (Status.DOWN, Status.DEAD):
            raise StateError(key, tr('nobody acts at {grave} or less. Write status = "down".', grave=GRAVE))
        if getattr(state, clock) and (points > GRAVE or fighter.status != Status.DOWN):
            text = tr(
                "it is for those who are down, with {key} at {grave} or {other}. Remove it.",
                key=key,
                grave=GRAVE,
                other=GRAVE - 1,
            )
            raise StateError(clock, text)
    if state.dying and not (state.dies_in or state.despairs_in):
        raise StateError("dying", tr("the dying last 1d10 rounds. Roll it, and give the rounds left as dies_in."))
    fighter.dies_in, fighter.despairs_in = state.dies_in or 0, state.despairs_in or 0
    fighter.dying = fighter.dies_in + fighter.despairs_in > 0
    fighter.wounds = int(fighter.hp < fight.sheets[fighter.index].max_hp) if state.wounds is None else state.wounds
    fight.hurt_teams |= option(fighter.team, fighter.wounds + fighter.shocks > 0)


def _write_arms(fight: DeusExFight, fighter: DeusExFighter, spec: "DeusExSpec", state: DeusExState) -> None:
    sheet = fight.sheets[fighter.index]
    missiles = sheet.shooters | sheet.throwables
    for key, counts in (("ammo", fighter.loaded), ("spare", fighter.spare)):
        for name, count in getattr(state, key).items():
            slot = item_index(spec.weapons, name, key)
            if not has(missiles, slot):
                raise StateError(key, tr("{name} neither shoots nor is thrown. Remove it.", name=name))
            magazine = sheet.weapons[slot].magazine
            if key == "ammo" and count > magazine:
                text = tr("{name} holds {magazine}. Put the rest under `spare`.", name=name, magazine=magazine)
                raise StateError(key, text)
            if key == "spare" and magazine == UNCOUNTED:
                raise StateError(key, tr("{name} has no magazine. Count it all under `ammo`.", name=name))
            counts[slot] = count
    fighter.usable, fighter.empty = sheet.melee_weapons | missiles, 0
    for slot in range(len(spec.weapons)):
        if has(missiles, slot):
            note_if_empty(fighter, slot)
    if state.weapon:
        bare = same(state.weapon, _BARE_HANDS) or same(state.weapon, "mains nues")
        fighter.weapon = WeaponSlot.BARE_HANDS if bare else item_index(spec.weapons, state.weapon, "weapon")


def _write_melee(
    fight: DeusExFight, fighter: DeusExFighter, state: DeusExState, index_of: Callable[[str], int]
) -> None:
    if state.holding:
        victim = fight.fighters[index_of(state.holding)]
        if victim.team == fighter.team or fighter.target not in (NOBODY, victim.index):
            raise StateError("holding", tr("a fighter holds the enemy who is its target. Name that one."))
        for one in (fighter, victim):
            if one.status != Status.STANDING or fight.sheets[one.index].arrives > fight.setup.first_round:
                raise StateError("holding", tr("one of the two is out, or has yet to arrive. Remove this."))
        if not in_reach(fighter, victim):
            text = tr("{holding} is out of reach. Place them within 2 metres with `at`.", holding=state.holding)
            raise StateError("holding", text)
        fighter.holding = fighter.target = victim.index
        fighter.hold_wins = state.hold_wins or 1
        fighter.weapon = WeaponSlot.BARE_HANDS
        victim.holders += 1
        fight.hold_count += 1
    elif state.hold_wins:
        raise StateError("hold_wins", tr("it holds nobody. Add holding, or remove this."))
    if state.off_balance:
        if fighter.target == NOBODY:
            raise StateError("off_balance", tr("the malus is against one enemy. Name it as the target."))
        fighter.botched_round, fighter.botched_target = fight.setup.first_round, fighter.target
        fighter.botched_action = Action[state.off_balance.upper()]


def read_state(fight: DeusExFight, fighter: DeusExFighter, spec: "DeusExSpec", ids: Sequence[str]) -> dict[str, Any]:
    """Only what differs from the defaults."""
    sheet, holds = fight.sheets[fighter.index], fighter.holding != NOBODY
    missiles = sheet.shooters | sheet.throwables
    counted = {item_key(spec.weapons, slot): slot for slot in range(len(spec.weapons)) if has(missiles, slot)}
    botched = fighter.botched_round == fight.round_number + 1
    state = {
        "dies_in": fighter.dying and fighter.dies_in,
        "weapon": _BARE_HANDS if fighter.weapon == WeaponSlot.BARE_HANDS else item_key(spec.weapons, fighter.weapon),
        "ammo": {name: fighter.loaded[slot] for name, slot in counted.items() if fighter.loaded[slot] < UNCOUNTED // 2},
        "spare": {
            name: fighter.spare[slot]
            for name, slot in counted.items()
            if sheet.weapons[slot].magazine < UNCOUNTED and fighter.spare[slot] < UNCOUNTED // 2
        },
        "deusex_test_used": fighter.luck_called,
        "holding": holds and ids[fighter.holding],
        "hold_wins": holds and fighter.hold_wins,
        "off_balance": botched and Action(fighter.botched_action).name.lower(),
        "work": fighter.work,
        "despairs_in": fighter.dying and fighter.despairs_in,
        "incidents_met": [incident.name.lower() for incident in Incident if has(fighter.incidents_met, incident)],
        "tests_owed": [incident.name.lower() for incident in Incident for _ in range(fighter.incidents[incident])],
    }
    state = {key: value for key, value in state.items() if value}
    scores = {
        "wounds": (fighter.wounds, int(fighter.hp < sheet.max_hp)),
        "deusex": (fighter.points, sheet.points),
        "stress": (fighter.stress, sheet.start_stress),
        "shocks": (fighter.shocks, int(fighter.stress < sheet.max_stress)),
        "phase": (fighter.tallies[Tally.TROUBLE_PHASE], trouble_phase(fighter.stress) if sheet.troubled else 0),
    }
    return state | {key: value for key, (value, usual) in scores.items() if value != usual}
