"""`train`: a policy for a scenario or a whole system, with its curve, its checkpoints and its final test."""

import hashlib
import json
import math
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ValidationError

from ..agents.learned.archives import damaged, pack, read_bytes, unpack
from ..agents.learned.policies import Learned, names_of, policy_bytes, policy_from
from ..agents.registry import Random, agent_of, agents_of
from ..agents.tactics.rules import Tactics
from ..agents.training.recipe import Recipe
from ..scenarios import InputError, Scenario, load
from ..scenarios.errors import Origin, Source
from ..sim.core.version import package_version
from ..sim.envs.sampler import FairScenarios
from ..sim.envs.vector import CombatVectorEnv
from ..sim.language.translation import figure, tr
from .analyses.evaluation import BASELINE, Evaluation, Marks, rate
from .running.batches import chosen_seed, fight_count, job_count, whole
from .running.progress import OnProgress, per_call, tracked
from .running.results import ScenarioLike
from .running.trials import fresh_seed
from .storage.atomic_write import PathLike, claimed, put_in_place, refuse_existing, refuse_inputs, scratch_in
from .storage.inputs import agent_files, inputs_of

if TYPE_CHECKING:
    from ..agents.training.learner import Learner

SCENARIO_STEPS, SYSTEM_STEPS, MOST_STEPS = 3_000_000, 10_000_000, 10**12
IMITATION_STEPS = 400_000
TEST_FIGHTS = 10_000
RIVALS = (BASELINE, "basic")

_POINTS, _LEAST_UPDATES_A_POINT, _MOST_STEPS_A_POINT = 15, 8, 2_000_000
_CURVE_FIGHTS, _CURVE_SCENARIOS = 1000, 32
_MOST_CHECKPOINT_BYTES = 8_000_000
_TRAINING_SEEDS = 1 << 62  # far above any that is typed or drawn, so that the test's dice are new


class Point(BaseModel):
    """A row of the learning curve."""

    steps: int
    seconds: float
    cpu_seconds: float
    phase: str
    training_win: float | None  # of the episodes since the last point, in which it explores
    win: float  # of the policy as it is saved, against veteran
    low: float
    high: float
    veteran_win: float  # on the same dice


class _Checkpoint(BaseModel):
    """What a checkpoint holds besides its arrays."""

    course: str  # the task's fingerprint
    seed: int
    steps: int
    imitation: int
    curve: list[Point]

    @property
    def done(self) -> int:
        return self.curve[-1].steps if self.curve else 0


@dataclass(frozen=True)
class Training:
    system: str
    mode: str
    seed: int
    policy: Path
    curve_file: Path
    curve: list[Point]
    test: dict[str, Marks]  # by rival
    test_scenarios: int

    def as_dict(self) -> dict[str, Any]:
        files = {"policy": str(self.policy), "curve_file": str(self.curve_file)}
        return asdict(self) | files | {"curve": [point.model_dump() for point in self.curve]}


class _Task:
    """What is learned: one side of a scenario, or either side of a system's fair scenarios."""

    def __init__(self, subject: ScenarioLike | FairScenarios, side: str | None, opponent: Any, teacher: Any) -> None:
        self.opponent, self.teacher = opponent, teacher
        if isinstance(subject, FairScenarios):
            if side is not None:
                raise InputError(tr("a system's policy learns every side. Remove --side, or name a scenario."))
            self.source, self.model, self.max_fighters = subject, subject[0], subject.max_fighters
            self.sides, self.usual_steps, self._identity = [0, 1], SYSTEM_STEPS, repr(subject)
        else:
            self.source = self.model = load(subject)
            self.max_fighters = max(2, len(self.model.fighters))
            self.sides = [self.model.players if side is None else self.model.side_index(side)]
            self.usual_steps, self._identity = SCENARIO_STEPS, self.model.document()

    def environments(self, recipe: Recipe, taught: bool) -> CombatVectorEnv:
        sides, teacher = [self.model.sides[side].name for side in self.sides], self.teacher if taught else None
        arguments = (self.source, sides, self.opponent, self.max_fighters)
        return CombatVectorEnv(recipe.environments, *arguments, shaping=recipe.shaping, teacher=teacher)

    def has_slow_teacher(self) -> bool:
        """A script's advice costs less than staging the scenarios again without it."""
        return not isinstance(agent_of(self.teacher, Origin(Source("--teacher")), self.model), Tactics | Random)

    def seen(self) -> list[Scenario]:
        return [self.source] if isinstance(self.source, Scenario) else self.source[:_CURVE_SCENARIOS]

    def unseen(self) -> list[Scenario]:
        return [self.source] if isinstance(self.source, Scenario) else list(self.source.held_back())

    def fingerprint(self, recipe: Recipe) -> str:
        """A hash of the settings that must not change when training resumes."""
        given = [str(getattr(agent, "__name__", agent)) for agent in (self.opponent, self.teacher)]
        own = [agent.name for agent in agents_of(self.model)]
        facts = [self._identity, self.sides, given, own, asdict(recipe), names_of(self.model.mode)]
        return hashlib.sha256(json.dumps(facts, default=str).encode()).hexdigest()


@per_call
def train(
    subject: ScenarioLike | FairScenarios,
    out: PathLike,
    steps: int | None = None,
    seed: int | None = None,
    *,
    side: str | None = None,
    opponent: Any = None,
    teacher: Any = BASELINE,
    imitation: int | None = None,
    fights: int | None = None,
    jobs: int | None = None,
    resume: bool = False,
    overwrite: bool = False,
    progress: OnProgress = False,
    cancel: threading.Event | None = None,
    lang: str | None = None,
    recipe: Recipe | None = None,
) -> Training:
    """Imitate `teacher` for the first `imitation` steps, then learn by playing. Raises `InputError`.

    The policy at `out`, its curve and its checkpoint are saved at each point of the curve.
    """
    if resume and overwrite:
        raise InputError(tr("--resume goes on, and --overwrite starts again. Keep one."))
    files, recipe = _Files(out), recipe or Recipe()
    fights = fight_count(fights, TEST_FIGHTS)
    for path in files.all:
        refuse_existing(path, overwrite or resume)
    if not isinstance(subject, FairScenarios):
        subject = load(subject)
        refuse_inputs(files.all, inputs_of(subject))
    refuse_inputs(files.all, agent_files(opponent, teacher))
    with claimed(files.policy), _torch_threads(1 if jobs is None else job_count(jobs)):
        task = _Task(subject, side, opponent, teacher)
        session = _Session(task, recipe, files, jobs)
        session.open(steps, imitation, seed, resume)
        session.learn(progress)
    evaluation, policy = Evaluation(task.unseen(), task.sides, session.state.seed, fights, jobs), session.policy()
    with tracked(progress, 2 * len(RIVALS) * fights, tr("fights"), tr("Testing")) as meter:
        test = {rival: evaluation.marks(policy, rival, meter.update) for rival in RIVALS}
    system, mode, state = task.model.system, task.model.spec.mode, session.state
    return Training(system, mode, state.seed, files.policy, files.curve, state.curve, test, len(evaluation.scenarios))


@contextmanager
def _torch_threads(count: int) -> Iterator[None]:
    try:
        import torch
    except ImportError:
        raise InputError(tr('training needs PyTorch. In the folder of rixe, run: pip install ".[train]"')) from None
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


class _Files:
    def __init__(self, out: PathLike) -> None:
        self.policy, stem = Path(out), os.fspath(out).removesuffix(".npz")
        self.curve, self.checkpoint = Path(f"{stem}.curve.csv"), Path(f"{stem}.checkpoint")
        self.all = (self.policy, self.curve, self.checkpoint)


class _Session:
    state: _Checkpoint
    _learner: "Learner"

    def __init__(self, task: _Task, recipe: Recipe, files: _Files, jobs: int | None) -> None:
        self._task, self._recipe, self._files, self._jobs = task, recipe, files, jobs

    def open(self, steps: int | None, imitation: int | None, seed: int | None, resume: bool) -> None:
        from ..agents.training.learner import Learner

        task, path, arrays = self._task.fingerprint(self._recipe), self._files.checkpoint, None
        steps = None if steps is None else whole("steps", steps, 1, MOST_STEPS)
        if resume:
            self.state, arrays = self._read_checkpoint()
            same = seed in (None, self.state.seed) and imitation in (None, self.state.imitation)
            if not same or task != self.state.course:
                template = "{path}: comes from other settings, or another layout. Repeat them, or use --overwrite."
                raise InputError(tr(template, path=path))
            self.state.steps = steps or self.state.steps
        else:
            steps = steps or self._task.usual_steps
            imitation = whole(
                "imitation", min(IMITATION_STEPS, steps // 5) if imitation is None else imitation, 0, steps
            )
            self.state = _Checkpoint(course=task, seed=chosen_seed(seed), steps=steps, imitation=imitation, curve=[])
        self._envs = self._task.environments(self._recipe, taught=True)
        self._learner = Learner(self._envs.layout, self._recipe, self.state.seed)
        if arrays is not None:
            try:
                self._learner.restore(arrays)
            except (KeyError, ValueError):
                raise damaged(str(path), tr("its arrays are not those of the network")) from None

    def _read_checkpoint(self) -> tuple[_Checkpoint, dict[str, Any]]:
        path = self._files.checkpoint
        if not os.path.lexists(path):
            raise InputError(tr("there is no {path} to go on from. Check --out, or remove --resume.", path=path))
        about, arrays = unpack(read_bytes(path, _MOST_CHECKPOINT_BYTES), str(path))
        try:
            state = _Checkpoint.model_validate(about)
        except ValidationError:
            state = None
        if not state or not state.curve:
            raise damaged(str(path), tr("it is not a checkpoint"))
        return state, arrays

    def learn(self, progress: OnProgress) -> None:
        state, learner, batch = self.state, self._learner, self._recipe.environments * self._recipe.horizon
        done, taught, updates = (math.ceil(count / batch) for count in (state.done, state.imitation, state.steps))
        every = max(_LEAST_UPDATES_A_POINT, math.ceil(min(state.steps / _POINTS, _MOST_STEPS_A_POINT) / batch))
        task, spent = self._task, [(point.seconds, point.cpu_seconds) for point in state.curve[-1:]] or [(0, 0)]
        self._clocks = (time.perf_counter() - spent[0][0], time.process_time() - spent[0][1])
        evaluation = Evaluation(task.seen(), task.sides, fresh_seed(state.seed), _CURVE_FIGHTS, self._jobs)
        usual = float(evaluation.outcomes(BASELINE, BASELINE)[0].mean())
        if done == 0:
            learner.enter(self._envs, self._dice(-1))
            learner.calibrate()
        with tracked(progress, updates * batch, tr("steps")) as meter:
            meter.update(min(done, updates) * batch)
            for update in range(done, updates):
                if update in (done, taught):
                    if update >= taught and task.has_slow_teacher():
                        self._envs = task.environments(self._recipe, taught=False)
                    learner.enter(self._envs, self._dice(update))
                if update < taught:
                    learner.imitate(update / taught)
                else:
                    learner.improve((update - taught) / (updates - taught))
                meter.update(batch)
                if update + 1 in (taught, updates) or (update + 1) % every == 0:
                    self._keep((update + 1) * batch, "imitation" if update < taught else "ppo", evaluation, usual)
                    ours, theirs = figure(state.curve[-1].win, ".0%"), figure(usual, ".0%")
                    meter.update(0, note=tr("wins {ours}, veteran {usual}", ours=ours, usual=theirs))
        if done >= updates:
            self._save()

    def _dice(self, update: int) -> int:
        return _TRAINING_SEEDS + (fresh_seed(self.state.seed, update + 3) << 24)

    def policy(self) -> Learned:
        system, mode = self._task.model.system, self._task.model.spec.mode
        notes = {"rixe": package_version("rixe"), "seed": self.state.seed, "steps": self.state.steps}
        content = policy_bytes(system, mode, self._learner.model.arrays(), notes)
        return policy_from(content, str(self._files.policy), system, mode)

    def _keep(self, steps: int, phase: str, evaluation: Evaluation, usual: float) -> None:
        win = rate(evaluation.outcomes(self.policy(), BASELINE)[0])
        point = Point(
            steps=steps,
            seconds=time.perf_counter() - self._clocks[0],
            cpu_seconds=time.process_time() - self._clocks[1],
            phase=phase,
            training_win=self._learner.recent_wins(),
            win=win.mean,
            low=win.low,
            high=win.high,
            veteran_win=usual,
        )
        self.state.curve.append(point)
        self._save()

    def _save(self) -> None:
        files = self._files
        rows = [Point.model_fields, *(map(_cell, point.model_dump().values()) for point in self.state.curve)]
        contents = {
            files.checkpoint: pack(self.state.model_dump(), self._learner.state()),
            files.policy: self.policy().content,
            files.curve: "".join(",".join(row) + "\n" for row in rows).encode(),
        }
        with scratch_in(files.policy.parent, files.policy) as scratch:
            for path, content in contents.items():
                (scratch / path.name).write_bytes(content)
            put_in_place({path: scratch / path.name for path in contents}, lambda: filter(os.path.lexists, contents))


def _cell(value: Any) -> str:
    return "" if value is None else str(round(value, 3) if isinstance(value, float) else value)
