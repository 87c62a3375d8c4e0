"""The `forbid` list of a fight, a side or a fighter."""

from ....scenarios.model.naming import manoeuvre_name
from ....sim.language.names import fold
from ....sim.language.translation import speaking, tr
from .forms import word_list
from .nodes import Node
from .slots import Slot


def forbid_field(slot: Slot) -> Node:
    names = ["unbalanced", *slot.shape.mode.manoeuvres]
    with speaking("fr"):
        known = {fold(spelling): name for name in names for spelling in (name, manoeuvre_name(name))}
    options = {name: manoeuvre_name(name).replace("_", " ") for name in names}
    return word_list(tr("Forbidden manoeuvres"), slot, options, manoeuvre_name, lambda word: known.get(fold(word)))
