"""Which language the command line speaks, and click's help and messages in it."""

import copy
import inspect
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise, takewhile
from pathlib import Path

import click

from ...scenarios import InputError
from ...sim.language.translation import LANGUAGES, named, tr

_WINDOWS_FRENCH = 0x0C  # the low ten bits of a language's identifier
_CLICK_MODULES = ("core", "decorators", "exceptions", "formatting", "parser", "types")

# click only checks it and shows it. It is read beforehand, since it bears on click's own messages.
lang = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, False),
    expose_value=False,
    help="English or French; that of your computer by default.",
)


def chosen_language(arguments: Sequence[str]) -> str:
    """That of --lang, else of RIXE_LANG, else of the user's locale. Programs read --json, so it is all in English."""
    words = [part for word in takewhile("--".__ne__, arguments) for part in word.lower().split("=", 1)]
    if "--json" in words and not {"-h", "--help"} & set(words):
        return "en"
    if given := [code for flag, code in pairwise(words) if flag == "--lang" and code in LANGUAGES]:
        return given[-1]
    if wanted := os.environ.get("RIXE_LANG"):
        if (code := _language_of(wanted)) not in LANGUAGES:
            raise InputError(tr("RIXE_LANG is {value}. Set it to en or fr.", value=wanted))
        return code
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None) or _desktop_locale()
    return code if (code := _language_of(locale)) in LANGUAGES else "en"


def _language_of(locale: str) -> str:
    """As in "fr", "fr_CA.UTF-8" or "fr-FR"."""
    return "".join(takewhile(str.isalpha, locale.lower()))


def _desktop_locale() -> str:
    if sys.platform == "win32":
        import ctypes

        return "fr" if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_FRENCH else ""
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, LookupError):
            settings = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return plistlib.loads(settings)["AppleLanguages"][0]
    return ""


def translated(command: click.Command) -> click.Command:
    """A copy whose help is in the current language."""
    twin = copy.copy(command)
    twin.help = tr(inspect.cleandoc(command.help or ""))
    twin.params = [copy.copy(parameter) for parameter in command.params]
    for parameter in twin.params:
        if isinstance(parameter, click.Option):
            parameter.help = parameter.help and tr(parameter.help)
            if not (parameter.metavar or parameter.is_flag or isinstance(parameter.type, click.Choice)):
                parameter.metavar = parameter.type.name.upper()
        parameter.metavar = parameter.metavar and named(parameter.metavar, "click")
    if isinstance(twin, click.Group):
        twin.commands = {name: translated(inner) for name, inner in twin.commands.items()}
    return twin


@contextmanager
def click_translated() -> Iterator[None]:
    """click asks gettext, which follows only the locale. Meanwhile, it asks the phrase book."""
    ours = {
        "_": lambda text: named(text, "click"),
        "ngettext": lambda one, many, count: named(one if count == 1 else many, "click"),
    }
    modules = [vars(sys.modules[f"click.{name}"]) for name in _CLICK_MODULES]
    theirs = [{name: module[name] for name in ours if name in module} for module in modules]
    for module, kept in zip(modules, theirs, strict=True):
        module.update({name: ours[name] for name in kept})
    try:
        yield
    finally:
        for module, kept in zip(modules, theirs, strict=True):
            module.update(kept)
