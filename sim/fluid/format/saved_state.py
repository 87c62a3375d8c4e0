"""A Fluid fighter's `state`, into its record and back."""

from collections.abc import Callable, Sequence
from typing import Any

from ...core.decisions import has
from ...core.state import NOBODY, Status
from ...interface.narration import spoken
from ...interface.spec import StateError, item_index, item_key
from ...language.names import words
from ...language.translation import tr
from ..questions import Area, Arm, Part
from ..rules.sanity import full_san
from ..rules.spells import SPELL_RANGES, TIME_ROUNDS, spell_band
from ..rules.wounds import HEAVIEST, just_drops
from ..state import Condition, FluidFight, FluidFighter, Stat, Tally
from .gear import STAT_NAMES
from .spec import FluidSpec
from .state_spec import FluidState

_STATS = words("stat", Stat.__members__, STAT_NAMES)
_OTHER_GEAR = words(
    "gear", ("shield", "bare hands", "armour"), {"bouclier": "shield", "mains nues": "bare hands", "armure": "armour"}
)
# Keys that are copied as they are, with their fields.
_SAME = "prone adrenaline treated rested moved winded bleeding out_for retries unconscious"
_PLAIN = {key: key for key in _SAME.split()} | {"lent_trait": "gift_trait", "given_points": "gift_points"}


def _arm(spec: FluidSpec, name: str, key: str) -> int:
    if _OTHER_GEAR.find(name) == "shield" and spec.shield:
        return Arm.SHIELD
    if _OTHER_GEAR.find(name) == "bare hands" and key == "weapon":
        return Arm.BARE_HANDS
    return item_index(spec.weapons, name, key)


def _arm_key(spec: FluidSpec, arm: int) -> str:
    if arm >= Arm.SHIELD:
        return spoken(Arm(arm))
    return str(arm + 1) if _OTHER_GEAR.find(spec.weapons[arm].name) else item_key(spec.weapons, arm)


def write_state(fight: FluidFight, fighter: FluidFighter, spec: FluidSpec, index_of: Callable[[str], int]) -> None:
    state = spec.state or FluidState.model_validate({})
    for key, field in _PLAIN.items():
        setattr(fighter, field, getattr(state, key))
    _write_health(fight, fighter, state)
    _write_gear(fighter, spec, state)
    _write_mind(fight, fighter, state)
    _write_magic(fight, fighter, spec, state)
    for given in state.conditions:
        kind = Condition[given.kind.upper()]
        fighter.strengths[kind], fighter.until[kind] = given.strength, fight.round_number + given.rounds
        fighter.hampered_until = max(fighter.hampered_until, fighter.until[kind])
        fight.supernatural |= kind in (Condition.WARDED, Condition.BLESSED) or given.caster is not None
        if given.caster:
            fighter.casters[kind], fighter.rows[kind] = index_of(given.caster), given.row
    for name, points in state.spent.items():
        if _STATS.find(name) is None:
            raise StateError("spent", _STATS.complaint(name))
        stat = Stat[_STATS.name(name)]
        if points >= fighter.stats[stat]:
            text = tr(
                "{name} is {stats}, and cannot go below 1. Spend less.", name=stat.name, stats=fighter.stats[stat]
            )
            raise StateError("spent", text)
        fighter.stats[stat] -= points


def _write_health(fight: FluidFight, fighter: FluidFighter, state: FluidState) -> None:
    if fighter.hp < 0 and not fight.rules.simple_wounds:
        raise StateError("hp", tr("RES stops at 0. Write 0, and list what went beyond it under wounds."))
    if fighter.hp <= 0 and fighter.status == Status.STANDING and just_drops(fight, fighter):
        raise StateError("hp", tr('a minion is out at 0 RES. Add status = "down".'))
    if state.unconscious and fighter.status != Status.DOWN:
        raise StateError("unconscious", tr('one who is unconscious is down. Add status = "down".'))
    if state.out_for and fighter.status == Status.STANDING:
        raise StateError("out_for", tr('it is for one who is down. Add status = "down".'))
    if sum(given.score for given in state.wounds) > HEAVIEST:
        raise StateError("wounds", tr("they total more than {heaviest:,}. Lower them.", heaviest=HEAVIEST))
    for wound, given in zip(fighter.wounds, state.wounds, strict=False):
        wound.score, wound.lasting = given.score, given.destroyed
        wound.part = Part[given.part.upper()] if given.part else NOBODY
        fighter.wound_count += 1
        fighter.wound_total += given.score
    fighter.tallies[Tally.WOUND_POINTS] = fighter.wound_total
    fighter.dying = (fighter.dying or state.bleeding > 0) and fighter.status != Status.DEAD
    fight.any_dying |= fighter.dying


def _write_mind(fight: FluidFight, fighter: FluidFighter, state: FluidState) -> None:
    mind = fighter.mind
    if state.san_lost > (san := full_san(fight, fighter)):
        text = tr("its SAN is {san}. Write that, and put what went beyond it under trauma.", san=san)
        raise StateError("san_lost", text)
    mind.san_lost, mind.trauma, mind.mourned = state.san_lost, state.trauma, state.deaths_faced
    mind.faced = 0 if state.horror_faced is None else state.horror_faced + 1
    fight.supernatural |= mind.san_lost + mind.trauma > 0


def _write_magic(fight: FluidFight, fighter: FluidFighter, spec: FluidSpec, state: FluidState) -> None:
    casting = fighter.casting
    for name, count in state.spells_used.items():
        slot = item_index(spec.spells, name, "spells_used")
        if count > spec.spells[slot].prepared:
            text = tr("it prepares {name} {prepared} times. Lower it.", name=name, prepared=spec.spells[slot].prepared)
            raise StateError("spells_used", text)
        fighter.used[slot] = count
    for name, count in state.failed_spell.items():
        casting.spell, casting.failures = item_index(spec.spells, name, "failed_spell"), count
    if given := state.incanting:
        slot = item_index(spec.spells, given.spell, "incanting")
        if casting.failures and slot != casting.spell:
            raise StateError("failed_spell", tr("failures count only for the spell that it is incanting. Remove it."))
        spell = fight.sheets[fighter.index].spells[slot]
        casting.spell, casting.left, casting.time = slot, given.left, TIME_ROUNDS.index(given.of) - 1
        casting.band = spell_band(spell.range if given.range is None else given.range)
        casting.area = Area[given.area.upper()] if given.area else spell.area
        if casting.band > spell_band(spell.range) or casting.area > spell.area:
            raise StateError("incanting", tr("{spell} has no such range or area. Lower it.", spell=given.spell))


def _read_magic(fighter: FluidFighter, spec: FluidSpec) -> dict[str, Any]:
    casting, keys = fighter.casting, [item_key(spec.spells, slot) for slot in range(len(spec.spells))]
    return {
        "spells_used": {key: used for key, used in zip(keys, fighter.used, strict=False) if used},
        "failed_spell": casting.failures and {keys[casting.spell]: casting.failures},
        "incanting": casting.left
        and {
            "spell": keys[casting.spell],
            "left": casting.left,
            "of": TIME_ROUNDS[casting.time + 1],
            "range": SPELL_RANGES[casting.band],
            "area": Area(casting.area).name.lower(),
        },
    }


def _write_gear(fighter: FluidFighter, spec: FluidSpec, state: FluidState) -> None:
    for name, lost in state.damaged.items():
        arm = NOBODY if _OTHER_GEAR.find(name) == "armour" else _arm(spec, name, "damaged")
        score = fighter.armour if arm == NOBODY else fighter.scores[arm]
        if lost > score:
            text = tr("{name} has a score of {score}, and cannot lose more. Lower it.", name=name, score=score)
            raise StateError("damaged", text)
        if arm == NOBODY:
            fighter.armour -= lost
        else:
            fighter.scores[arm] -= lost
            fighter.usable &= ~((0 < lost == score) << arm)
    for name, (x, y) in state.dropped.items():
        arm = _arm(spec, name, "dropped")
        if not has(fighter.usable, arm):
            raise StateError("dropped", tr("{name} is ruined, or listed twice. Remove it.", name=name))
        fighter.dropped |= 1 << arm
        fighter.usable &= ~(1 << arm)
        fighter.fallen[arm].x, fighter.fallen[arm].y = x, y
    if state.weapon:
        fighter.weapon = _arm(spec, state.weapon, "weapon")
    if not has(fighter.usable, fighter.weapon):
        if state.weapon:
            raise StateError("weapon", tr("{weapon} is dropped or ruined. Name another.", weapon=state.weapon))
        fighter.weapon = Arm.BARE_HANDS
    if state.second_weapon:
        fighter.second = _arm(spec, state.second_weapon, "second_weapon")


def read_state(fight: FluidFight, fighter: FluidFighter, spec: FluidSpec, ids: Sequence[str]) -> dict[str, Any]:
    sheet = fight.sheets[fighter.index]
    arms = {_arm_key(spec, arm): arm for arm in Arm if has(sheet.arms, arm)}
    damaged = {name: sheet.weapons[arm].score - fighter.scores[arm] for name, arm in arms.items()}
    spent = {stat.name: sheet.stats[stat] - fighter.stats[stat] for stat in Stat}
    state = {key: getattr(fighter, field) for key, field in _PLAIN.items()} | {
        "weapon": _arm_key(spec, fighter.weapon),
        "second_weapon": fighter.second != NOBODY and _arm_key(spec, fighter.second),
        "wounds": [
            _given(part=wound.part != NOBODY and Part(wound.part).name.lower(), destroyed=wound.lasting)
            | {"score": wound.score}
            for wound in list(fighter.wounds)[: fighter.wound_count]
        ],
        "conditions": [
            {"kind": kind.name.lower(), "strength": fighter.strengths[kind], "rounds": left}
            | (
                {}
                if fighter.casters[kind] == NOBODY
                else {"caster": ids[fighter.casters[kind]], "row": fighter.rows[kind]}
            )
            for kind in Condition
            if (left := fighter.until[kind] - fight.round_number) > 0 or (left == 0 and fighter.casters[kind] != NOBODY)
        ],
        "spent": _given(**spent),
        "damaged": _given(**damaged, armour=sheet.armour - fighter.armour),
        "dropped": {
            name: [fighter.fallen[arm].x, fighter.fallen[arm].y]
            for name, arm in arms.items()
            if has(fighter.dropped, arm)
        },
    }
    mind = fighter.mind
    state |= {"san_lost": mind.san_lost, "trauma": mind.trauma, "deaths_faced": mind.mourned}
    return _given(**state, **_read_magic(fighter, spec)) | ({"horror_faced": mind.faced - 1} if mind.faced else {})


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}
