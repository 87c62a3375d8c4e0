"""Casting a spell (5): its time, its target and its area, the roll, and what each rank of it costs."""

from ...core.decisions import ask, ask_target, has, offer_target, option
from ...core.events import emit
from ...core.questions import answers
from ...core.rule import cold, inlined, rule
from ...core.state import NOBODY
from ...mechanics.field import REACH, distance, is_foe, is_friend, is_in_blast, within
from ...mechanics.walking import can_get_to
from ..events import Event
from ..questions import Area, CastingTime, Measure, Question
from ..state import FluidFight, FluidFighter, Phase, Spell, Tally, Use
from . import spells
from .body import metres_left
from .d10 import SUCCESS, Rank
from .moving import MOST_RETRIES, step_up
from .preparing import ask_amount, begin_test
from .rolling import result_of
from .spells import AREA_RADII, CONDITION_OF, LAST_ROW, SPELL_RANGES, TIME_ROUNDS, is_helpful
from .traits import bare_attempt, best_trait, spare_res, use_trait
from .wounds import just_drops

STRONGEST = 1000  # points of a spell's margin that count
_INCANTED = 1 << CastingTime.ONE_ROUND | 1 << CastingTime.FIVE_ROUNDS | 1 << CastingTime.THREE_MINUTES


@inlined
def spell_of(fight: FluidFight, caster: FluidFighter) -> Spell:
    return fight.sheets[caster.index].spells[caster.casting.spell]


@rule
def casting_times(fight: FluidFight, caster: FluidFighter, slot: int) -> int:
    """An incantation takes the whole round, so only a prepared spell can follow another action."""
    prepared = option(CastingTime.PREPARED, caster.used[slot] < fight.sheets[caster.index].spells[slot].prepared)
    return prepared | _INCANTED if _may_incant(fight, caster) else prepared


@inlined
def _may_incant(fight: FluidFight, caster: FluidFighter) -> bool:
    return caster.casting.last_round != fight.round_number and (caster.actions == 0 or fight.rules.extra_incantations)


@rule
def can_receive(fight: FluidFight, caster: FluidFighter, spell: Spell, other: FluidFighter) -> bool:
    """A helpful spell is for its caster or an ally, and only healing is for one who is down."""
    if not is_helpful(spell):
        return is_foe(caster, other)
    if other.active:
        return other.team == caster.team
    return CONDITION_OF[spell.effect] == NOBODY and is_friend(caster, other) and not just_drops(fight, other)


@rule
def can_target(fight: FluidFight, caster: FluidFighter, spell: Spell, other: FluidFighter) -> bool:
    """A spell of touch includes the move to its target."""
    metres = spell.range if caster.casting.left == 0 else min(spell.range, SPELL_RANGES[caster.casting.band])
    if not can_receive(fight, caster, spell, other):
        return False
    if metres <= REACH:
        return can_get_to(fight, caster, other, 0.0 if fight.engaged else metres_left(caster))
    return within(caster, other, metres)


@rule
def _has_target(fight: FluidFight, caster: FluidFighter, spell: Spell) -> bool:
    found = False
    for index in range(fight.setup.fighter_count):
        found |= can_target(fight, caster, spell, fight.fighters[index])
    return found


@cold
def castable(fight: FluidFight, caster: FluidFighter) -> int:
    """A mask of the spells that it can begin, or of the one that it can go on with."""
    sheet, casting, slots = fight.sheets[caster.index], caster.casting, 0
    if fight.engaged and not fight.rules.spells_in_melee:
        return 0
    if casting.left > 0:
        goes_on = casting.left > 1 or _has_target(fight, caster, spell_of(fight, caster))
        return option(casting.spell, goes_on and _may_incant(fight, caster))
    for slot in range(sheet.spell_count):
        if casting_times(fight, caster, slot) != 0:
            slots |= option(slot, _has_target(fight, caster, sheet.spells[slot]))
    return slots


@cold
def begin_casting(fight: FluidFight, caster: FluidFighter) -> None:
    if caster.casting.left == 0:
        ask(fight, caster, Question.SPELL, castable(fight, caster))
    elif caster.casting.left == 1:
        _ask_target(fight, caster)
    else:
        _incant(fight, caster)


@cold
def lose_spell(fight: FluidFight, caster: FluidFighter) -> None:
    caster.casting.left = 0
    emit(fight, Event.LOSES_SPELL, caster.index, spell=caster.casting.spell)


@answers(Question.SPELL)
@cold
def choose_spell(fight: FluidFight, caster: FluidFighter, slot: int) -> None:
    caster.casting.failures *= int(slot == caster.casting.spell)
    caster.casting.spell = slot
    ask(fight, caster, Question.CASTING_TIME, casting_times(fight, caster, slot))


@answers(Question.CASTING_TIME)
@cold
def choose_time(fight: FluidFight, caster: FluidFighter, time: int) -> None:
    caster.casting.time = time
    _ask_target(fight, caster)


@rule
def _ask_target(fight: FluidFight, caster: FluidFighter) -> None:
    for index in range(fight.setup.fighter_count):
        offer_target(fight, index, can_target(fight, caster, spell_of(fight, caster), fight.fighters[index]))
    ask_target(fight, caster, Question.SPELL_TARGET)


@answers(Question.SPELL_TARGET)
@cold
def choose_spell_target(fight: FluidFight, caster: FluidFighter, index: int) -> None:
    """A long incantation sets its range by its first target, and may end on another within that range."""
    casting, spell, target = caster.casting, spell_of(fight, caster), fight.fighters[index]
    fight.heading = index
    if not is_helpful(spell):
        caster.target = index
    if spell.range <= REACH or (casting.left > 0 and casting.band == 0):
        step_up(fight, caster, target)
        if not caster.active:
            return
    if casting.left > 0:
        _incant(fight, caster)
    elif spells.is_fixed(spell, casting.time):
        casting.band = spells.spell_band(spell.range)
        choose_area(fight, caster, spell.area)
    else:
        casting.band = spells.spell_band(distance(caster, target))
        ask(fight, caster, Question.AREA, (2 << spell.area) - 1)


@answers(Question.AREA)
@cold
def choose_area(fight: FluidFight, caster: FluidFighter, area: int) -> None:
    casting = caster.casting
    casting.area = area
    if casting.time == CastingTime.PREPARED:
        caster.used[casting.spell] += 1
        _open_roll(fight, caster)
    else:
        casting.left = TIME_ROUNDS[casting.time + 1]
        _incant(fight, caster)


@rule
def _incant(fight: FluidFight, caster: FluidFighter) -> None:
    casting = caster.casting
    casting.left -= 1
    casting.last_round = fight.round_number
    if casting.left == 0:
        _open_roll(fight, caster)
    else:
        _spend_action(caster)
        emit(fight, Event.INCANTS, caster.index, spell=casting.spell, left=casting.left)


@inlined
def _spend_action(caster: FluidFighter) -> None:
    caster.tallies[Tally.EXTRA_ACTIONS] += int(caster.actions > 0)
    caster.actions += 1
    caster.attacked = caster.committed = True


@rule
def leading_trait(fight: FluidFight, caster: FluidFighter, spell: Spell) -> int:
    """The spell's own Trait, or else the best that serves in any spell. NOBODY when it has neither."""
    sheet = fight.sheets[caster.index]
    able = sheet.strengths & ~caster.lent
    if spell.trait != NOBODY and has(able, spell.trait):
        return spell.trait
    return best_trait(fight, caster, able & sheet.suited[Use.SPELL])


@rule
def _open_roll(fight: FluidFight, caster: FluidFighter) -> None:
    casting, spell, attempt = caster.casting, spell_of(fight, caster), fight.test
    emit(fight, Event.CASTS, caster.index, fight.heading, spell=casting.spell, area=casting.area, time=casting.time)
    bare_attempt(fight, caster, attempt, Use.SPELL, spells.spell_stat(fight, caster, spell))
    attempt.targets[0] = fight.heading
    attempt.earlier = caster.actions
    attempt.suited |= spell.suited
    trait = leading_trait(fight, caster, spell)
    if trait != NOBODY:
        use_trait(fight, caster, attempt, trait)
    _spend_action(caster)
    caster.tallies[Tally.SPELLS_CAST] += 1
    fight.release.res = caster.hp
    begin_test(fight, caster)


@cold
def conclude_casting(fight: FluidFight, caster: FluidFighter, score: int) -> None:
    """A plain failure gives back the RES put in, and a critical success half. A marginal success costs 1 (5.4)."""
    release, rank = fight.release, result_of(fight, score)
    put_in, change = release.res - caster.hp, 0
    if rank == Rank.FAILURE:
        change = put_in
    elif rank == Rank.CRITICAL_SUCCESS:
        change = put_in - put_in // 2
    elif rank == Rank.MARGINAL_SUCCESS:
        change = -min(1, spare_res(fight, caster))
    caster.hp += change
    emit(fight, Event.SPELL_ENDS_IN, caster.index, outcome=rank, res=change)
    caster.casting.failures = 0 if score >= SUCCESS else min(MOST_RETRIES, caster.casting.failures + 1)
    if rank < Rank.MARGINAL_FAILURE:
        return
    release.score = score
    release.faint = rank == Rank.MARGINAL_FAILURE
    if CONDITION_OF[spell_of(fight, caster).effect] == NOBODY:
        split_margin(fight, caster, _margin(fight))
    else:
        ask_amount(fight, caster, Measure.INTENSITY, _margin(fight))


@inlined
def _margin(fight: FluidFight) -> int:
    """A marginal failure works as feebly as can be."""
    return max(1, min(STRONGEST, fight.release.score - SUCCESS + 1))


@cold
def split_margin(fight: FluidFight, caster: FluidFighter, strength: int) -> None:
    """What is not intensity is rows of the table of time (5.5). The spell then takes effect on all it catches."""
    release, spell = fight.release, spell_of(fight, caster)
    release.strength = strength
    release.row = min(LAST_ROW, _margin(fight) - strength)
    area = Area.ONE if release.faint else caster.casting.area
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        other.beaten = catches(fight, caster, spell, fight.fighters[fight.heading], area, other)
    fight.simultaneous = True
    fight.phase = Phase.NEXT_CAUGHT


@rule
def catches(
    fight: FluidFight, caster: FluidFighter, spell: Spell, target: FluidFighter, area: int, other: FluidFighter
) -> bool:
    """An area lies around the target. A harmful one spares its caster."""
    if area == Area.ONE or not is_in_blast(target, other, AREA_RADII[area]):
        return other.index == target.index
    if is_helpful(spell) or fight.rules.areas_spare_allies:
        return can_receive(fight, caster, spell, other)
    return other.active and other.index != caster.index
