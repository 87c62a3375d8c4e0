"""Heuristics for spells: which to cast, on whom, and how wide."""

from ...core.decisions import has
from ...core.rule import cold, rule
from ...core.state import NO_ANSWER, NOBODY, Mind
from ...core.ties import is_better
from ...mechanics.field import distance
from ..questions import Action, CastingTime, Question
from ..rules.body import suffers
from ..rules.casting import can_target, castable, casting_times, catches, leading_trait, spell_of
from ..rules.spells import CONDITION_OF, for_time, is_fixed, is_helpful, spell_band, spell_stat
from ..rules.traits import trait_score
from ..state import FluidFight, FluidFighter, Magic, Spell

LEAST_TOTAL = 5  # of stat and advantages: with less, a spell fails more often than not
FOR_EACH_MORE = 3
_USELESS = -1000


# Schools of spells, as masks of their effects.
ATTACK = 1 << Magic.DAMAGE | 1 << Magic.DRAIN
HAMPERING = 1 << Magic.SHOCK | 1 << Magic.BLIND | 1 << Magic.STUN | 1 << Magic.ENTANGLE | 1 << Magic.SLOW
PROTECTION = 1 << Magic.WARD | 1 << Magic.BLESS
HEALING = 1 << Magic.HEAL


@rule
def quickest(fight: FluidFight, caster: FluidFighter, slot: int) -> int:
    is_prepared = has(casting_times(fight, caster, slot), CastingTime.PREPARED)
    return CastingTime.PREPARED if is_prepared else CastingTime.ONE_ROUND


@rule
def spell_total(fight: FluidFight, caster: FluidFighter, slot: int, band: int, area: int, time: int) -> int:
    """Its stat and Trait, less the spell's own disadvantages."""
    sheet = fight.sheets[caster.index]
    spell = sheet.spells[slot]
    trait, disadvantages = leading_trait(fight, caster, spell), spell.complexity + band + area
    skill = sheet.edge + trait_score(sheet, trait)
    net = skill - disadvantages + for_time(fight, caster, spell, disadvantages, time)
    return caster.stats[spell_stat(fight, caster, spell)] + net


@rule
def _needs(fight: FluidFight, spell: Spell, other: FluidFighter) -> bool:
    """Whether the spell would add anything."""
    if spell.effect == Magic.HEAL:
        curable = False
        for slot in range(other.wound_count):
            curable |= other.wounds[slot].score > 0 and not other.wounds[slot].lasting
        low = other.active and (curable or 2 * other.hp <= fight.sheets[other.index].max_hp)
        return low or other.dying or other.unconscious
    if spell.effect == Magic.SHOCK:
        return other.mind.trauma == 0 and fight.sheets[other.index].mind != Mind.MINDLESS
    if spell.effect == Magic.DRAIN:
        return other.hp > 0
    return CONDITION_OF[spell.effect] == NOBODY or suffers(fight, other, CONDITION_OF[spell.effect]) == 0


@rule
def _best_area(fight: FluidFight, caster: FluidFighter, slot: int, target: FluidFighter, time: int) -> tuple[int, int]:
    """The area and its worth, which is the spell's total plus a bonus for each further fighter affected."""
    spell = fight.sheets[caster.index].spells[slot]
    fixed = is_fixed(spell, time)
    band, best, most = spell_band(spell.range if fixed else distance(caster, target)), 0, _USELESS
    for area in range(spell.area if fixed else 0, spell.area + 1):
        served, harms_ally = 0, False
        for index in range(fight.setup.fighter_count):
            other = fight.fighters[index]
            if catches(fight, caster, spell, target, area, other):
                served += int(_needs(fight, spell, other))
                harms_ally |= other.team == caster.team and not is_helpful(spell)
        worth = spell_total(fight, caster, slot, band, area, time) + FOR_EACH_MORE * (served - 1)
        if served > 0 and not harms_ally and worth > most:
            best, most = area, worth
    return best, most


@rule
def _best_target(fight: FluidFight, caster: FluidFighter, slot: int, time: int) -> tuple[int, int]:
    """The target and its worth. Ties go to one whose fall wins the fight, then to the frailest, then the nearest."""
    sides, best, most, least = fight.setup.sides, NO_ANSWER, _USELESS, 0.0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if can_target(fight, caster, fight.sheets[caster.index].spells[slot], other):
            _, worth = _best_area(fight, caster, slot, other, time)
            is_prize = sides[caster.side].goal.defeat == index or sides[other.side].goal.protect == index
            frailty = other.hp - other.wound_total + distance(caster, other) / 1e4 - 1e7 * int(is_prize)
            tied = worth == most and best != NO_ANSWER
            if worth > most or (tied and is_better(fight, caster, index, frailty, best, least)):
                best, most, least = index, worth, frailty
    return best, most


@cold
def spell_choice(fight: FluidFight, caster: FluidFighter, school: int) -> int:
    """The answer to whichever question leads to the best spell of a school."""
    casting, question = caster.casting, fight.question
    if question == Question.SPELL_TARGET or question == Question.AREA:
        if not has(school, spell_of(fight, caster).effect):
            return NO_ANSWER
        if question == Question.AREA:
            return _best_area(fight, caster, casting.spell, fight.fighters[fight.heading], casting.time)[0]
        return _best_target(fight, caster, casting.spell, casting.time)[0]
    sheet, slots, best, most = fight.sheets[caster.index], castable(fight, caster), NO_ANSWER, LEAST_TOTAL - 1
    for slot in range(sheet.spell_count):
        if has(slots, slot) and has(school, sheet.spells[slot].effect):
            _, worth = _best_target(fight, caster, slot, quickest(fight, caster, slot))
            if worth > most:
                best, most = slot, worth
    return Action.CAST if question == Question.ACTION and best != NO_ANSWER else best
