"""The command line, run in this process."""

import contextlib
import io
import json
from typing import NamedTuple

from rixe.experiments.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def rixe(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main([str(argument) for argument in arguments])
    kept = [line for line in err.getvalue().splitlines(keepends=True) if not line.startswith("Compil")]
    return Outcome(status, out.getvalue(), "".join(kept))


def refusal(*arguments):
    """The one message with which bad input is refused."""
    outcome = rixe(*arguments)
    assert (outcome.status, outcome.out) == (2, ""), outcome
    assert outcome.err.count("\n") == 1, outcome.err
    return outcome.err
