"""The group of commands, and how each kind of failure ends. A command imports the heavy libraries only as it runs."""

import os
import sys
from collections.abc import Sequence
from typing import Any, cast

import click

from ...scenarios import InputError
from ...sim.jit.kernel import is_compiling
from ...sim.language.translation import speaking, tr
from ..storage.atomic_write import WriteError
from . import (
    advise,
    app,
    arena,
    balance,
    catalogue,
    check,
    day,
    encounter,
    play,
    replay,
    review,
    run,
    schema,
    stress,
    sweep,
    table,
    tactics,
    train,
)
from .interrupts import CtrlC
from .languages import chosen_language, click_translated, lang, translated
from .screen import complain, showing_notices


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="rixe")
@lang
def rixe() -> None:
    """Find out how a tabletop fight will go before you run it. Start with: rixe run bridge-ambush"""


for _command in (
    app.app,
    stress.stress,
    balance.balance,
    encounter.encounter,
    sweep.sweep,
    day.day,
    advise.advise,
    play.play,
    table.table,
    review.review,
    arena.arena,
    run.run,
    replay.replay,
    check.check,
    catalogue.new,
    catalogue.list_,
    catalogue.rules,
    schema.schema,
    run.warm,
    tactics.tactics,
    train.train,
):
    rixe.add_command(lang(_command))


def start(arguments: Sequence[str] | None, ctrl_c: CtrlC) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # no name may be lost to the terminal's encoding
            cast(Any, stream).reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        code = chosen_language(arguments)
    except InputError as error:
        complain(*error.shown)
        return 2
    with speaking(code), click_translated(), showing_notices():
        return _run(arguments, ctrl_c)


def _run(arguments: Sequence[str], ctrl_c: CtrlC) -> int:
    try:
        with ctrl_c.stopping():
            status = translated(rixe).main(arguments, "rixe", standalone_mode=False)
            sys.stdout.flush()
    except InputError as error:
        complain(*error.shown)
        return 2
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        command = context.command_path if (context := getattr(error, "ctx", None)) else "rixe"
        complain(tr("{mistake} See `{command} --help`.", mistake=error.format_message(), command=command))
        return 2
    except (click.Abort, KeyboardInterrupt):
        complain(tr("Interrupted."))
        if is_compiling():
            os._exit(130)
        return 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            complain(str(error) if isinstance(error, WriteError) else tr("Stopped: {reason}", reason=error))
        if not isinstance(error, WriteError):  # or Python would try to flush it again, and report that
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status or 0
