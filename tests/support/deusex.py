"""Short ways to set up a DeusEx fight."""

from unittest.mock import patch

from rixe.sim.core import dice
from rixe.sim.deusex.state import Action

from .table import Table, two_sides


def person(name, weapons=(), skills=None, stats=None, **keys):
    """Twelve hit points, six stress points, and no bonus on any physical test, unless told."""
    fighter = {"name": name, "stats": {"FOR": 0, "AGI": 0} | (stats or {}), "skills": skills or {}}
    return fighter | {"max_hp": 12, "weapons": list(weapons)} | keys


def fencer(name, **keys):
    """3d10 with a machete."""
    return person(name, ["machete"], {"blades": 1}, **keys)


def gunman(name, weapon="pistol", **keys):
    """3d10 with a gun."""
    return person(name, [weapon], {"firearms": 1}, **keys)


class Scene(Table):
    """Dice are given by fighter, since the order of a simultaneous round is drawn by lot."""

    def __init__(self, a, b, distance=0, top=None, **rules):
        super().__init__(two_sides("deusex", a, b, distance=distance, rules=rules, **(top or {})))

    @classmethod
    def of(cls, scenario):
        scene = cls.__new__(cls)
        Table.__init__(scene, scenario)
        return scene

    def idle(self, *names):
        for name in names:
            self.plan(name, Action.WAIT)
        return self

    def rolls(self, **faces):
        """Play one round, in which each fighter rolls exactly the dice given under its name."""
        left = {self.scenario.fighter_index(name): list(given) for name, given in faces.items()}

        def scripted(fight, fighter, sides, face):
            assert left.get(fighter.index), f"{self.scenario.fighters[fighter.index].name} lacks dice:\n{self.text}"
            return shown(fight, fighter, sides, left[fighter.index].pop(0))

        shown = dice._shown
        with patch.object(dice, "_shown", scripted):
            self.play(None, lambda news: self.fight.between_rounds)
        assert not any(left.values()), f"dice are left over: {left}\n{self.text}"
        return self

    def options(self, name, question):
        """The legal answers when it was last asked this."""
        return [legal for who, asked, legal in self.asked if (who, asked) == (name, question)][-1]
