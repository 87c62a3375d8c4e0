"""Power cards (4.4) and consumables (4.2). The book gives them a score, a cost and a duration; the effects are ours."""

from ...core.decisions import allowed, has, option
from ...core.events import emit, modifier
from ...core.rule import cold, rule
from ...core.state import NOBODY, Mind
from ...mechanics.casualties import hurt
from ..events import Event, Reason
from ..state import MAX_ASSETS, MAX_POWERS, Action, Purpose, Question, Skill, SystmjFight, SystmjFighter
from .d100 import passes_skill, roll_test
from .defence import threaten
from .targets import count_targets
from .wounds import heal, roll_cell


@rule
def can_afford(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> bool:
    """A cost in hit points must leave its payer standing."""
    asset = fight.sheets[fighter.index].assets[slot]
    charged = fighter.asset_ready_in[slot] <= fight.round_number
    return fighter.assets_used[slot] < asset.uses and asset.cost < fighter.hp and charged


@rule
def is_ready(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> bool:
    """Whether it has the asset, is allowed it and can pay for it."""
    owned = allowed(fight, fighter, Question.ASSET, fight.sheets[fighter.index].has_assets)
    return has(owned, slot) and can_afford(fight, fighter, slot)


@cold
def playable(fight: SystmjFight, fighter: SystmjFighter, effect: int) -> int:
    """A mask of the ready assets with this effect that have someone in range."""
    slots = 0
    for slot in range(MAX_ASSETS):
        asset = fight.sheets[fighter.index].assets[slot]
        if asset.effect == effect and is_ready(fight, fighter, slot):
            slots |= option(slot, count_targets(fight, fighter, effect, asset.range) > 0)
    return slots


@cold
def invoke(fight: SystmjFight, fighter: SystmjFighter) -> bool:
    """Pay, whatever comes of it, and then test the Power's score. A consumable takes no test."""
    sheet, slot = fight.sheets[fighter.index], fighter.asset
    asset = sheet.assets[slot]
    if not can_afford(fight, fighter, slot):  # hurt since it chose
        return False
    fighter.assets_used[slot] += 1
    fighter.asset_ready_in[slot] = fight.round_number + asset.recharge + 1
    if slot >= MAX_POWERS:
        emit(fight, Event.CONSUMES, fighter.index, consumable=slot)
        return True
    if asset.cost > 0:
        hurt(fight, fighter, asset.cost, NOBODY)
        emit(fight, Event.PAYS, fighter.index, power=slot, cost=asset.cost, left=fighter.hp)
    score = modifier(fight, Reason.BASE, asset.score)
    return roll_test(fight, Event.INVOKES, fighter, NOBODY, Purpose.POWER, score, 0, slot) > 0


@cold
def take_effect(fight: SystmjFight, fighter: SystmjFighter, target: SystmjFighter) -> None:
    """Of two boosts or two frights, the later replaces the earlier. Wards do not add up."""
    asset, effect = fight.sheets[fighter.index].assets[fighter.asset], fighter.action
    last_round = fight.round_number + asset.rounds
    fight.alarm |= target.team != fighter.team
    if effect == Action.BOLT:
        fighter.attacks += 1
        emit(fight, Event.AIMS_POWER, fighter.index, target.index, power=fighter.asset)
        threaten(fight, fighter, target, fight.rules.parry_missiles)
    elif effect == Action.FRIGHTEN:
        fearless = fight.sheets[target.index].mind == Mind.MINDLESS
        if not fearless and not passes_skill(fight, Event.KEEPS_NERVE, target, fighter.index, Skill.COMPOSURE):
            target.fear = asset.amount
            target.fear_ends = last_round
            emit(fight, Event.FRIGHTENED, target.index, fighter.index, amount=asset.amount, last=last_round)
    elif effect == Action.BOOST:
        target.boost = asset.amount
        target.boost_ends = last_round
        emit(fight, Event.BOOSTED, target.index, fighter.index, amount=asset.amount, last=last_round)
    elif effect == Action.HEAL:
        heal(fight, target, asset.points[roll_cell(fight, fighter, Purpose.EFFECT)])
    else:
        points = asset.points[roll_cell(fight, fighter, Purpose.EFFECT)]
        gained = max(0, points - max(0, target.armour - fight.sheets[target.index].armour))
        target.armour += gained
        emit(fight, Event.WARDED, target.index, fighter.index, points=gained, total=target.armour)


@rule
def expire(fight: SystmjFight, fighter: SystmjFighter) -> None:
    if fighter.boost_ends < fight.round_number:
        fighter.boost = 0
    if fighter.fear_ends < fight.round_number:
        fighter.fear = 0
