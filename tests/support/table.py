"""A fight played as at a table: the test gives the choices and the dice, and the rules run uncompiled."""

from rixe.scenarios import load
from rixe.scenarios.staging.stage import stage
from rixe.sim.core import machine
from rixe.sim.core.decisions import is_legal, legal_answer
from rixe.sim.core.events import unlog
from rixe.sim.core.state import Ending
from rixe.sim.interface.narration import Narrator, drain


def two_sides(system, a, b, **top):
    """A scenario of sides "a" and "b", at distance 0 unless told. Each is a fighter's table, or a list of them."""
    sides = [{"name": name, "fighter": fighters} for name, fighters in (("a", a), ("b", b))]
    return load({"system": system, "distance": 0, "side": sides, **top})


def basic_answer(fight):
    logged = fight.log.count
    choice = machine.beginner_choice(fight, fight.fighters[fight.decider], fight.question)
    unlog(fight, logged)
    return choice


class Table:
    """Whatever has not been planned is chosen by `basic`."""

    def __init__(self, scenario, key=1):
        self.scenario = scenario
        self.fight = stage(scenario)
        self.fight.log.on = True
        self.history = []
        self.asked = []  # for each question put: the fighter's name, the question, and its legal answers
        self._plans = {}
        machine.begin(self.fight, key)

    def __getitem__(self, name):
        return self.fight.fighters[self.scenario.fighter_index(name)]

    def sheet(self, name):
        return self.fight.sheets[self.scenario.fighter_index(name)]

    def plan(self, name, *options):
        """Standing answers, each to the questions that take its enum. They replace the fighter's earlier plan."""
        index = self.scenario.fighter_index(name)
        self._plans = {key: plan for key, plan in self._plans.items() if key[0] != index}
        for option in options:
            questions = [question for question, kind in self.scenario.mode.questions.items() if kind is type(option)]
            assert questions, f"no question takes {option!r}"
            for question in questions:
                self._plans[index, question] = [option]
        return self

    def answers(self, name, question, *choices):
        """Answers to one question, in turn; the last one stands. A target is given by its name."""
        known = [self.scenario.fighter_index(choice) if isinstance(choice, str) else choice for choice in choices]
        self._plans[self.scenario.fighter_index(name), question] = known
        return self

    def round(self, *faces):
        """Play to the end of the round, using exactly these dice."""
        return self.play(faces, lambda news: self.fight.between_rounds)

    def until(self, kind, *faces):
        """Play to the end of the step that emits this event, using exactly these dice."""
        return self.play(faces, lambda news: any(logged_event.kind == kind for logged_event in news))

    def until_asked(self, question, *faces):
        """Play until this question is put, using exactly these dice."""
        return self.play(faces, lambda news: self.fight.choices > 0 and self.fight.question == question)

    def play(self, faces, done):
        """With None for `faces`, the dice are the fight's own."""
        log = self.fight.log
        log.scripted, log.faces_given, log.faces_used = faces is not None, len(faces or ()), 0
        log.faces[: log.faces_given] = faces or ()
        while self.fight.ending == Ending.UNDER_WAY and not done(self.step()):
            assert faces is None or log.faces_used <= len(faces), f"the script is short of dice:\n{self.text}"
        assert log.faces_used == log.faces_given, f"{log.faces_used} dice used of {log.faces_given}:\n{self.text}"
        return self

    def step(self):
        if self.fight.choices == 0:
            machine.advance(self.fight)
        else:
            machine.answer(self.fight, self._choice())
        machine.settle(self.fight)
        news = drain(self.fight)
        self.history += news
        return news

    def legal(self):
        return [legal_answer(self.fight, position) for position in range(self.fight.choices)]

    def _choice(self):
        fight = self.fight
        name, legal = self.scenario.fighters[fight.decider].name, self.legal()
        self.asked.append((name, fight.question, legal))
        if len(legal) == 1:
            return legal[0]
        plan = self._plans.get((fight.decider, fight.question))
        if not plan:
            return basic_answer(fight)
        choice = plan.pop(0) if len(plan) > 1 else plan[0]
        assert is_legal(fight, choice), f"{name} cannot choose {choice!r} among {legal}:\n{self.text}"
        return int(choice)

    def events(self, kind, actor=None):
        """The values of each event of a kind so far."""
        index = None if actor is None else self.scenario.fighter_index(actor)
        return [event.values for event in self.history if event.kind == kind and index in (None, event.actor)]

    @property
    def text(self):
        narrator = Narrator(self.scenario.mode.lines, self.scenario.mode.reasons, self.scenario.cast)
        return "\n".join(told.text for told in narrator.tell(self.history))
