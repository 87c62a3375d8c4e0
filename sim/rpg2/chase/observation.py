"""What an agent sees of a chase. Nothing is secret."""

from ...core.dice import average
from ...core.rule import implements
from ...interface.observation import observe_system, scaled
from ...mechanics.pursuit import flees, gap_of
from .driving import steering_value
from .state import LOST_AT, Chase, Rider


@implements(observe_system)
def _observe(fight: Chase, viewer: Rider) -> None:
    for place in range(fight.setup.fighter_count):
        rider, row = fight.fighters[fight.row_fighters[place]], fight.rows[place]
        sheet = fight.sheets[rider.index]
        row.flees = flees(fight, rider)
        row.drives = sheet.drives
        row.my_vehicle = sheet.driver == fight.sheets[viewer.index].driver
        row.gap = scaled(gap_of(fight, rider), LOST_AT * fight.rules.measure_metres) if rider.active else 0.0
        row.initiative = scaled(rider.initiative, 20.0)
        row.action[rider.action] = 1.0
        if sheet.drives:
            row.steering = scaled(steering_value(fight, rider), 20.0)
            row.shoving = scaled(sheet.shoving + sheet.handling, 20.0)
            row.armour = scaled(average(sheet.armour), 10.0)
            row.stunts_left = scaled(fight.rules.stunts - rider.stunts, 3.0)
        for gun in range(sheet.gun_count):
            row.loaded[gun] = scaled(rider.carried[gun].loaded, 10.0)
            row.damage[gun] = scaled(average(sheet.guns[gun].damage), 20.0)
