"""What an edit costs the app's server, up to the first verdict on the page, for a 4 against 4."""

import json
import statistics
import tempfile
import threading
import time
from itertools import islice
from pathlib import Path
from unittest import mock

from speed import line

from rixe.experiments.app import state, verdicts
from rixe.experiments.app.files.folder import Folder
from rixe.experiments.app.screens.frame import frame
from rixe.experiments.app.widgets.nodes import serialised
from rixe.experiments.app.widgets.slots import fight_slot
from rixe.scenarios.files.writing import to_toml
from rixe.sim.interface.catalogue import SYSTEMS

EDITS = 9


def _seconds(tab: state.Tab, distance: int) -> float:
    """Saving, reading again, drawing, the first fights, and drawing again."""
    played, started = threading.Event(), time.process_time()
    tab.changed = played.set
    tab.act(lambda: (fight_slot(tab) / "distance").put(distance))
    json.dumps(serialised(frame(tab), {}))
    while not (tab.verdict and tab.verdict.result):
        played.wait(0.05)
    json.dumps(serialised(frame(tab), {}))
    return time.process_time() - started


def measure() -> dict[str, float]:
    figures = {}
    first_only = mock.patch.object(state, "sharpening", lambda *given: islice(verdicts.sharpening(*given), 1))
    with tempfile.TemporaryDirectory() as folder, first_only:
        for system in SYSTEMS:
            document = line(system).document(brief=True)
            document["side"] = [side | {"agent": "regular"} for side in document["side"]]
            Path(folder, f"{system}.toml").write_text(to_toml(document), encoding="utf-8")
            tab = state.Tab(state.Shared(Folder(Path(folder))), "en")
            tab.go("fight", f"{system}.toml")
            seconds = statistics.median(_seconds(tab, 11 + edit) for edit in range(EDITS))
            figures[f"{system}: from an edit to its verdict, processor seconds"] = seconds
    return figures
