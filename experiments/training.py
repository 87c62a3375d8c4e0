"""`train`: a policy for a scenario or a whole system, with its curve, its checkpoints and its final test."""

import math
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ValidationError

from ..agents.learned.archives import damaged, pack, read_bytes, unpack
from ..agents.learned.policies import Learned, policy_bytes, policy_from, weights_of
from ..agents.runtime.spaces import Layout
from ..agents.training.classroom import gather
from ..agents.training.recipe import Recipe
from ..scenarios import InputError, load
from ..sim.core.version import package_version
from ..sim.envs.sampler import FairScenarios
from ..sim.envs.vector import CombatVectorEnv
from ..sim.language.translation import figure, tr
from .analyses.evaluation import BASELINE, Evaluation, Marks, rate
from .curriculum.calibration import forecasts, platt_scaling
from .curriculum.fights import VariedFights
from .curriculum.tasks import League, Task
from .running.batches import chosen_seed, fight_count, job_count, whole
from .running.progress import OnProgress, per_call, tracked
from .running.results import ScenarioLike
from .running.trials import fresh_seed
from .storage.atomic_write import PathLike, claimed, put_in_place, refuse_existing, refuse_inputs, scratch_in
from .storage.inputs import agent_files, inputs_of

if TYPE_CHECKING:
    from ..agents.training.learner import Learner

MOST_STEPS = 10**12
IMITATION_STEPS = 400_000
TEST_FIGHTS = 10_000
RIVALS = (BASELINE, "basic")

_POINTS, _LEAST_UPDATES_A_POINT, _MOST_STEPS_A_POINT = 15, 8, 2_000_000
_CURVE_FIGHTS = 1000
_VALIDATION_BATCHES, _VALIDATION_TRACE = 5, 0.7
_PAST_SELVES = 16
_UPDATES_TO_JUDGE = 8  # over which lessons come to lean on the policy's own win chance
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
    lessons: int = 0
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
    start: Any = None,
    lessons: int | None = None,
) -> Training:
    """Imitate `teacher` for the first `imitation` steps, then learn by playing. Raises `InputError`.

    It begins with the weights of the policy `start`, if there is one, and ends with `lessons` decisions judged
    by rollouts. The policy at `out`, its curve and its checkpoint are saved at each point of the curve.
    """
    if resume and overwrite:
        raise InputError(tr("--resume goes on, and --overwrite starts again. Keep one."))
    files = _Files(out)
    fights = fight_count(fights, TEST_FIGHTS)
    for path in files.all:
        refuse_existing(path, overwrite or resume)
    if not isinstance(subject, FairScenarios):
        subject = load(subject)
        refuse_inputs(files.all, inputs_of(subject))
    refuse_inputs(files.all, agent_files(opponent, teacher, start))
    with claimed(files.policy), _torch_threads(1 if jobs is None else job_count(jobs)):
        casting = (side, opponent, teacher)
        task = League(subject, *casting) if isinstance(subject, VariedFights) else Task(subject, *casting)
        start = None if start is None else _starting_policy(task, start, recipe)
        session = _Session(task, recipe or _fitted(task.usual_recipe, start), files, jobs)
        session.open(steps, imitation, lessons, seed, resume, start)
        session.learn(progress)
    evaluation, policy = Evaluation(task.unseen(), task.sides, session.state.seed, fights, jobs), session.policy()
    with tracked(progress, 2 * len(RIVALS) * fights, tr("fights"), tr("Testing")) as meter:
        test = {rival: evaluation.marks(policy, rival, meter.update) for rival in RIVALS}
    system, mode, state = task.model.system, task.model.spec.mode, session.state
    return Training(system, mode, state.seed, files.policy, files.curve, state.curve, test, len(evaluation.scenarios))


def _starting_policy(task: Task, start: Any, recipe: Recipe | None) -> Learned:
    policy = task.agent(start, "--from")
    if not isinstance(policy, Learned) or (recipe and _fitted(recipe, policy) != recipe):
        template = "{name} is not a policy of the size that is being trained. Give --from learned, or a policy file."
        raise InputError(tr(template, name=policy.name))
    return policy


def _fitted(recipe: Recipe, start: Learned | None) -> Recipe:
    """With the shape of the policy that it starts from."""
    if start is None:
        return recipe
    network = start.network
    shape = {"embedded": network.embedding.width, "hidden": network.second.width}
    return replace(recipe, advised=recipe.advised or network.advised, **shape)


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

    def __init__(self, task: Task, recipe: Recipe, files: _Files, jobs: int | None) -> None:
        self._task, self._recipe, self._files, self._jobs = task, recipe, files, jobs
        self._layout = Layout(task.model.mode, task.max_fighters, briefed=recipe.advised)
        self._selves: list[Learned] = []
        self._staged: tuple[tuple[bool, int], CombatVectorEnv] | None = None

    def open(
        self,
        steps: int | None,
        imitation: int | None,
        lessons: int | None,
        seed: int | None,
        resume: bool,
        start: Learned | None,
    ) -> None:
        from ..agents.training.learner import Learner

        task, path, arrays = self._task.fingerprint(self._recipe), self._files.checkpoint, None
        lessons = None if lessons is None else whole("lessons", lessons, 0, MOST_STEPS)
        steps = None if steps is None else whole("steps", steps, 0 if lessons else 1, MOST_STEPS)
        self._start = start
        if resume:
            self.state, arrays = self._read_checkpoint()
            same = seed in (None, self.state.seed) and imitation in (None, self.state.imitation)
            if not same or task != self.state.course:
                template = "{path}: comes from other settings, or another layout. Repeat them, or use --overwrite."
                raise InputError(tr(template, path=path))
            self.state.steps, self.state.lessons = steps or self.state.steps, lessons or self.state.lessons
        else:
            steps = self._task.usual_steps if steps is None else steps
            usual = 0 if self._start else min(IMITATION_STEPS, steps // 5)
            imitation = whole("imitation", usual if imitation is None else imitation, 0, steps)
            self.state = _Checkpoint(course=task, seed=chosen_seed(seed), steps=steps, imitation=imitation, curve=[])
            self.state.lessons = lessons or 0
        self._learner = Learner(self._layout, self._recipe, self.state.seed)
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
        done, taught, played = (math.ceil(count / batch) for count in (state.done, state.imitation, state.steps))
        updates = played + math.ceil(state.lessons / batch)
        every = max(
            _LEAST_UPDATES_A_POINT, math.ceil(min((state.steps + state.lessons) / _POINTS, _MOST_STEPS_A_POINT) / batch)
        )
        task, spent = self._task, [(point.seconds, point.cpu_seconds) for point in state.curve[-1:]] or [(0, 0)]
        self._clocks = (time.perf_counter() - spent[0][0], time.process_time() - spent[0][1])
        evaluation = Evaluation(task.seen(), task.sides, fresh_seed(state.seed), _CURVE_FIGHTS, self._jobs)
        usual = float(evaluation.outcomes(BASELINE, BASELINE)[0].mean())
        if done == 0:
            learner.enter(self._environments(True, 0), self._dice(-1))
            learner.calibrate()
            if self._start:
                learner.model.take_over(weights_of(self._start, self._recipe.advised))
        with tracked(progress, updates * batch, tr("steps")) as meter:
            meter.update(min(done, updates) * batch)
            for update in range(done, updates):
                phase = "imitation" if update < taught else "ppo" if update < played else "lessons"
                if phase != "lessons":
                    season, before = (at * task.seasons // played for at in (update, update - 1))
                    if update in (done, taught) or season != before:
                        envs = self._environments(update < taught or not task.has_slow_teacher, season)
                        learner.enter(envs, self._dice(update))
                if phase == "imitation":
                    learner.imitate(update / taught)
                elif phase == "ppo":
                    learner.improve((update - taught) / (played - taught))
                else:
                    self._take_lessons(update, played, updates)
                meter.update(batch)
                if update + 1 == updates and isinstance(task, League):
                    self._finish(task)
                if update + 1 in (taught, played, updates) or (update + 1) % every == 0:
                    self._keep((update + 1) * batch, phase, evaluation, usual)
                    ours, theirs = figure(state.curve[-1].win, ".0%"), figure(usual, ".0%")
                    meter.update(0, note=tr("wins {ours}, veteran {usual}", ours=ours, usual=theirs))
        if done >= updates:
            self._save()

    def _take_lessons(self, update: int, first: int, end: int) -> None:
        recipe, policy = self._recipe, self.policy()
        green = 0 if self._start and self._start.network.judges else 1 - update / _UPDATES_TO_JUDGE
        fights = self._task.for_lessons(update - first, end - first, [*self._selves, policy])
        count, trace = recipe.environments * recipe.horizon, max(recipe.lesson_trace, green)
        lessons = gather(fights, self._layout, policy, count, trace, self._dice(update))
        self._learner.study(lessons, (update - first) / (end - first))
        if update % _UPDATES_TO_JUDGE == _UPDATES_TO_JUDGE - 1:
            self._selves = [*self._selves[-_PAST_SELVES:], policy]

    def _finish(self, task: League) -> None:
        """Where it has learned little, it does best to depart from `veteran` only when it is sure.

        Its win chance is then fitted to its own play.
        """
        policy, batch = self.policy(), self._recipe.environments * self._recipe.horizon
        fights = [fight.with_agents({side.name: policy for side in fight.sides}) for fight in task.validation]
        dice = (self._dice(-3) + number for number in range(_VALIDATION_BATCHES))
        self._learner.fit_caution(gather(fights, self._layout, policy, batch, _VALIDATION_TRACE, seed) for seed in dice)
        self._learner.model.rescale_win(*platt_scaling(*forecasts(task.validation, self.policy(), self._dice(-2))))

    def _environments(self, taught: bool, season: int) -> CombatVectorEnv:
        """They are staged again only without the teacher, or for a new season, which adds a past self."""
        if self._staged is None or self._staged[0] != (taught, season):
            self._selves.append(self._start if self._start and not self.state.curve else self.policy())
            self._staged = (taught, season), self._task.environments(self._recipe, taught, season, self._selves)
        return self._staged[1]

    def _dice(self, update: int) -> int:
        return _TRAINING_SEEDS + (fresh_seed(self.state.seed, update + 3) << 24)

    def policy(self) -> Learned:
        system, mode = self._task.model.system, self._task.model.spec.mode
        notes = {"rixe": package_version("rixe"), "seed": self.state.seed, "steps": self.state.steps}
        notes |= {"lessons": self.state.lessons} if self.state.lessons else {}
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
