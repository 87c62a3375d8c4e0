"""The odds that an attack disables or fells. Few different ones come up, so they are kept."""

from ...core.rule import inlined, noinline, wrapped_product
from ..state import KEPT_ODDS, DeusExFight, WoundOdds
from .estimates import chance_of

_SCRAMBLERS = (0x3F58476D1CE4E5B9, 0x14D049BB133111EB)


@inlined
def wound_odds(
    fight: DeusExFight,
    dice: int,
    needed: int,
    guard_dice: int,
    guard_lead: int,
    multiplier: float,
    armour: int,
    to_disable: int,
    to_fell: int,
) -> tuple[float, float]:
    """How far it goes towards each, from 0 to 1. `needed` and `guard_lead` are net of the attacker's talent."""
    rolls = 1 + 2 * (max(0, dice) + 16 * (max(0, guard_dice) + 16 * (guard_lead + 1024 * needed)))
    needs = to_disable + (to_fell << 22) + (armour << 44)
    scrambled = wrapped_product(rolls + (int(8 * multiplier) << 40), _SCRAMBLERS[0])
    odds = fight.wound_odds[((scrambled ^ wrapped_product(needs, _SCRAMBLERS[1])) >> 48) & (KEPT_ODDS - 1)]
    if (odds.rolls != rolls) | (odds.needs != needs) | (odds.multiplier != multiplier):
        odds.rolls, odds.needs, odds.multiplier = rolls, needs, multiplier
        _work_out(odds, dice, needed, guard_dice, guard_lead, armour, to_disable, to_fell)
    return odds.disabled, odds.felled


@noinline
def _work_out(
    odds: WoundOdds,
    dice: int,
    needed: int,
    guard_dice: int,
    guard_lead: int,
    armour: int,
    to_disable: int,
    to_fell: int,
) -> None:
    """Summed over the totals that hit. A wound is worth more for the point that disables or fells."""
    odds.disabled, odds.felled, total, left = 0.0, 0.0, needed + 1, chance_of(dice, needed + 1)
    spread = max(0, dice) // 2  # totals this near to the middle one are taken together
    while left > 0:
        middle, total = total + spread, total + 2 * spread + 1
        damage = max(0, int((middle - needed) * odds.multiplier) - armour)
        stopped = chance_of(guard_dice, middle - guard_lead)
        # Once nothing stops it and it fells, all higher totals are alike.
        above = 0.0 if stopped == 0 and damage >= max(to_disable, to_fell) else chance_of(dice, total)
        share = (left - above) * (1 - stopped)
        odds.disabled += share * _progress(damage, to_disable)
        odds.felled += share * _progress(damage, to_fell)
        left = above


@inlined
def _progress(damage: int, needed: int) -> float:
    return 1.0 if damage >= needed else damage * (0.85 / max(1, needed))
