"""What an attack may be expected to do, for agents. It reads nothing that is secret."""

from ...core.decisions import has
from ...core.rule import inlined, noinline, rule
from ...mechanics.field import SLACK
from ..rules.attacks import range_penalty
from ..rules.defence import passive_defence
from ..rules.pools import MOST_DICE, pain, size
from ..rules.wounds import armour_against, usual_damage
from ..state import DegenesisFight, DegenesisFighter


@noinline
def chance_of(dice: int, successes: int) -> float:
    """That a pool has at least so many successes."""
    rolled, wanted = max(0, min(dice, MOST_DICE)), successes - max(0, dice - MOST_DICE)
    if wanted > rolled:
        return 0.0
    chance, exactly = 1.0, 1.0 / (1 << rolled)
    for fewer in range(wanted):
        chance -= exactly
        exactly *= (rolled - fewer) / (fewer + 1)
    return chance


@rule
def chance_to_stop(dice: int, needed: int, defence_dice: int) -> float:
    """That an attack reaches its difficulty, and that the defence then has as many successes."""
    chance = 0.0
    for successes in range(needed, dice + 1):
        exactly = chance_of(dice, successes) - chance_of(dice, successes + 1)
        chance += exactly * chance_of(defence_dice, successes)
    return chance


@noinline
def share_taken(
    fight: DegenesisFight, attacker: DegenesisFighter, slot: int, target: DegenesisFighter, dice: int, bonus: int
) -> float:
    """How much of what keeps the target in the fight a hit takes, from 0 to 1."""
    weapon, harm = fight.sheets[attacker.index].weapons[slot], target.harm
    trauma_left = fight.sheets[target.index].max_trauma - target.trauma - harm.trauma
    if weapon.dazed:
        left = target.ego - harm.ego
    else:
        left = trauma_left if weapon.fatal else trauma_left + target.flesh - harm.wounds
    if left <= 0:
        return 0.0
    through = usual_damage(weapon) + bonus - armour_against(fight, target, attacker, slot)
    triggers = max(0, min(dice, MOST_DICE)) / 5 * int(weapon.adds_triggers)
    points = max(0, through) + triggers
    for _ in range(min(-through, MOST_DICE)):  # each point of armour to spare takes one more trigger
        points *= triggers / (triggers + 2)
    return min(1.0, points / left)


@noinline
def attack_worth(
    fight: DegenesisFight, attacker: DegenesisFighter, slot: int, target: DegenesisFighter, gap: float, bonus: int
) -> float:
    """The share that an attack takes on average, with its longest salvo and `bonus` more dice."""
    sheet = fight.sheets[attacker.index]
    weapon = sheet.weapons[slot]
    if gap > weapon.reach + SLACK:
        return 0.0
    salvo = 0 if weapon.double_barreled else weapon.salvoes
    dice = size(weapon.attack) - pain(fight, attacker) + range_penalty(fight, weapon, gap) + salvo + bonus
    damage = weapon.damage if weapon.double_barreled else salvo
    damage -= fight.rules.scatter_loss * int(weapon.scatter and gap > weapon.near + SLACK)
    if has(sheet.mental, slot):
        chance = _chance_to_prevail(dice, size(fight.sheets[target.index].resist) - pain(fight, target))
    else:
        chance = chance_of(dice, passive_defence(fight, target, attacker))
    return chance * share_taken(fight, attacker, slot, target, dice, damage)


@inlined
def _chance_to_prevail(dice: int, rival_dice: int) -> float:
    """More successes than a rival's are as likely as more than its dice among both pools. Triggers win some ties."""
    both, rival = max(0, dice) + max(0, rival_dice), max(0, rival_dice)
    return (2 * chance_of(both, rival + 1) + chance_of(both, rival)) / 3 if dice > 0 else 0.0
