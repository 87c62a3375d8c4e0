"""Finding a card's rules: local search on the real score, from `veteran`'s rules.

Each generation races many edits on shared dice. An edit is made only if it gains again on fresh dice, and a rule stays
only if the score falls without it.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from ....agents.tactics.rules import Rule
from .arrangement import Draft
from .edits import Edit, Proposer, split_orders
from .evaluator import Evaluator, Gain
from .vocabulary import CardVocabulary

MOST_RULES = 8  # for each kind of fighter

_EDITS = 128  # in a generation
_STAGES = ((160, 32), (600, 8), (2000, 4))  # fights, and how many edits go on
_PROOF = 4000
_FINAL_PROOF = 16_000
_WORTHWHILE = 0.003
_SURE = 3.0  # standard errors that a rule must add to stay on the finished card
_SPARE_RULES = 2  # allowed during the search
_SELDOM = 0.05  # a rule that changes fewer fights than this for a kind, and gains it little, is not worth its line


class LocalSearch:
    def __init__(self, evaluator: Evaluator, vocabulary: CardVocabulary, pinned: Draft, seed: int) -> None:
        """The `pinned` rules stay at the top of their moments for as long as they are ever used."""
        self._evaluator, self._vocabulary, self._pinned = evaluator, vocabulary, pinned
        self._proposer = Proposer(vocabulary, seed)

    def card(self, start: Draft, budget: int) -> Draft:
        if not self._vocabulary.kinds:
            return ()
        self._pinned = self._tidied(self._pinned, (), below=start)[:MOST_RULES]
        start = tuple(rule for rule in start if self._splits((rule,)) == self._splits(()))
        draft = self._pruned(self._tidied(start, self._pinned), _PROOF, MOST_RULES + _SPARE_RULES)
        plain = list(self._proposer.plain())
        gains = self._gains((), plain, 2 * _STAGES[0][0])
        self._proposer.promise = {
            edit.new.orders[0][0]: 0.0 for edit, gain in zip(plain, gains, strict=True) if edit.new and gain.error
        }
        generation = 0
        while generation < 2 or self._evaluator.work < budget:
            edits = {0: plain, 1: list(self._proposer.by_kind())}.get(generation % 6, [])
            edits = [*edits, *(self._proposer.any(draft) for _ in range(_EDITS - len(edits)))]
            draft = self._improved(draft, list(dict.fromkeys(edits)))
            generation += 1
            if generation % 4 == 0 or self._crowded(draft, MOST_RULES + _SPARE_RULES):
                draft = self._pruned(draft, _PROOF, MOST_RULES + _SPARE_RULES - 1)
        draft = self._simplified(self._tidied(draft, self._pinned, seldom=_SELDOM))
        draft = self._pruned(draft, _FINAL_PROOF, MOST_RULES, final=True)
        return self._vocabulary.arrangement.arranged(self._tidied((*self._pinned, *self._faithful(draft)), ()))

    def _faithful(self, draft: Draft) -> Draft:
        """Drop any rule that leaves a pinned one no occasion, as an aimed blow does an all-out attack."""
        for rule in draft if self._pinned else ():
            shorter = Edit(rule, None).made(draft)
            if len(self._tidied(self._pinned, (), shorter)) > len(self._tidied(self._pinned, (), draft)):
                draft = shorter
        return draft

    def _gains(self, draft: Draft, edits: Sequence[Edit], fights: int, guided: bool = True) -> list[Gain]:
        return self._evaluator.gains(
            (*self._pinned, *draft), [(*self._pinned, *edit.made(draft)) for edit in edits], fights, guided
        )

    def _is_fit(self, edit: Edit, draft: Draft) -> bool:
        edited, arranged = edit.made(draft), self._vocabulary.arrangement.arranged
        return arranged(edited) != arranged(draft) and self._splits(edited) <= self._splits(draft)

    def _splits(self, draft: Draft) -> int:
        """The pinned rules count as first, so that no rule of an earlier moment overrules one."""
        return split_orders((*self._pinned, *self._vocabulary.arrangement.arranged(draft)))

    def _improved(self, draft: Draft, edits: Sequence[Edit]) -> Draft:
        totals, played = {edit: 0.0 for edit in edits if self._is_fit(edit, draft)}, 0
        for fights, kept in _STAGES:
            gains = dict(zip(totals, self._gains(draft, list(totals), fights), strict=True))
            for edit, gain in gains.items() if not played else ():
                if edit.old is None and edit.new and not (edit.new.conditions or edit.new.fighters) and gain.error:
                    self._proposer.promise[edit.new.orders[0][0]] = gain.mean
            played += fights
            totals = {
                edit: totals[edit] + gain.mean * fights
                for edit, gain in gains.items()
                if gain.error and not gain.shirks
            }
            totals = {
                edit: totals[edit] for edit in sorted(totals, key=lambda edit: -totals[edit])[:kept] if totals[edit] > 0
            }
        for edit in (edit for edit, total in totals.items() if total > _WORTHWHILE * played):
            (gain,) = self._gains(draft, [edit], _PROOF)
            if self._is_fit(edit, draft) and gain.assured > 0 and gain.mean > _WORTHWHILE and not gain.shirks:
                draft = edit.made(draft)
        return draft

    def _crowded(self, draft: Draft, most: int) -> list[Rule]:
        """The rules of any kind that has too many."""
        own = (
            [r for r in (*self._pinned, *draft) if kind in (r.fighters or (kind,))] for kind in self._vocabulary.kinds
        )
        return [rule for rules in own if len(rules) > most for rule in rules]

    def _pruned(self, draft: Draft, fights: int, most: int, final: bool = False) -> Draft:
        """Remove the rules that add least, one at a time, since two rules may each make the other needless."""
        # The finished card is judged on the aim's own score, unless that is too near 0 or 1 to tell rules apart.
        guided = True
        if final:
            (scores,) = self._evaluator.scores([(*self._pinned, *draft)], self._evaluator.new_seed(), _PROOF)
            guided = not 0.02 < scores.score.mean() < 0.98
        sure = _SURE if final else 1.0

        def is_idle(rule: Rule, loss: Gain) -> bool:
            adds_little = -loss.mean <= max(sure * loss.error, _WORTHWHILE * final)
            return (adds_little and not loss.shirks) or rule in self._crowded(draft, most)

        losses = dict(zip(draft, self._gains(draft, [Edit(rule, None) for rule in draft], fights, guided), strict=True))
        changed = False
        for rule in sorted(losses, key=lambda rule: -losses[rule].mean):
            loss = losses[rule]
            if is_idle(rule, loss) and (
                not changed or is_idle(rule, self._gains(draft, [Edit(rule, None)], fights, guided)[0])
            ):
                draft, changed = Edit(rule, None).made(draft), True
        return draft

    def _simplified(self, draft: Draft) -> Draft:
        """Drop each condition that makes no difference worth reading."""
        for position in range(len(draft)):
            for condition in draft[position].conditions:
                rule = draft[position]
                shorter = replace(rule, conditions=tuple(kept for kept in rule.conditions if kept != condition))
                (gain,) = self._gains(draft, [Edit(rule, shorter)], 2 * _PROOF)
                if gain.mean > -_WORTHWHILE / 2 and not gain.shirks:
                    draft = Edit(rule, shorter).made(draft)
        return tuple(dict.fromkeys(draft))

    def _tidied(self, draft: Draft, above: Draft, below: Draft = (), seldom: float = 0.0) -> Draft:
        """Give each rule only to the kinds whose fights it changes, and drop it if there are none."""
        kinds, fights = list(self._vocabulary.kinds), 1000
        for rule in reversed(draft):
            own = rule.fighters or tuple(kinds)
            without = [tuple(other for other in own if other != kind) for kind in own]
            variants = [Edit(rule, replace(rule, fighters=rest) if rest else None).made(draft) for rest in without]
            gains = self._evaluator.gains(
                (*above, *draft, *below), [(*above, *variant, *below) for variant in variants], fights
            )
            matters = (gain.changed > seldom or gain.mean < -_WORTHWHILE for gain in gains)
            used = tuple(compress(own, matters))
            draft = Edit(rule, replace(rule, fighters=() if len(used) == len(kinds) else used) if used else None).made(
                draft
            )
        return draft
