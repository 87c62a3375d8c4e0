"""A fight whose ground or goals are wrong can still be drawn, so that the mistake is seen where it lies."""

from contextlib import suppress
from dataclasses import replace

from ....scenarios import InputError, Scenario
from ....scenarios.errors import Mistakes, Origin, Source
from ....scenarios.loader import from_document
from ....scenarios.model.maps import unfolded
from ....scenarios.model.merging import Draft
from ....scenarios.model.schema import ScenarioSpec
from .fights import OpenFight

_KEPT = ("system", "mode", "distance", "place")
_KEPT_OF_A_SIDE = ("name", "team", "roster", "fighter")


def sketch_of(fight: OpenFight) -> Scenario | None:
    """Never to be played: it has only the fighters and the ground. None if the fighters themselves are wrong."""
    if not fight.has_form:
        return None
    origin, ignored = Origin(Source(fight.path.name, fight.path.parent)), Mistakes()
    sides = [{key: side[key] for key in _KEPT_OF_A_SIDE if key in side} for side in fight.data["side"]]
    bare = {key: fight.data[key] for key in _KEPT if key in fight.data} | {"side": sides}
    with suppress(InputError):
        scenario, top = from_document(fight.path.stem, bare, origin, {}, None), Draft(ScenarioSpec, fight.data, origin)
        spec, backdrop = unfolded(top, top.salvage(ignored) or scenario.spec, ignored)
        ground = {"wall": spec.wall, "door": spec.door}
        return replace(scenario, spec=scenario.spec.model_copy(update=ground), backdrop=backdrop)
    return None
