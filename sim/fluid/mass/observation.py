"""What a commander sees of a battle. Orders are announced, so nothing is secret."""

from ...core.rule import implements
from ...interface.observation import observe_system, scaled
from .clash import standing_advantages
from .sequence import may_charge
from .state import Army, Battle, Fury, Phase


@implements(observe_system)
def _observe(fight: Battle, viewer: Army) -> None:
    fight.observation.exchange = scaled(fight.exchange, 5.0)
    fight.observation.exchanges_left = scaled(fight.rules.max_actions - 1 - fight.exchange, 5.0)
    largest, ordered = 1, 0
    for index in range(fight.setup.fighter_count):
        largest = max(largest, fight.fighters[index].hp)
    for position in range(fight.cursor if fight.phase == Phase.ORDERS else fight.order_count):
        ordered |= 1 << fight.order[position]
    for place in range(fight.setup.fighter_count):
        army, row = fight.fighters[fight.row_fighters[place]], fight.rows[place]
        sheet, against = fight.sheets[army.index], viewer.target if army.team == viewer.team else viewer.index
        row.soldiers = army.hp / largest
        row.points_to_rout = scaled(max(0, army.hp - sheet.flees_at) / fight.rules.scale, 300.0)
        row.stat = scaled(sheet.stat, 10.0)
        row.advantages = scaled(standing_advantages(fight, army, against), 10.0)
        row.may_charge = army.active and may_charge(fight, army)
        row.presses = army.presses
        if army.rolls and (ordered >> army.index) & 1 != 0:
            row.has_ordered = 1.0
            row.order[army.order] = 1.0
            row.fury = scaled(army.fury, Fury.TEN)
            row.net = scaled(army.net, 10.0)
