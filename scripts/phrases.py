"""Bring the French catalogues up to date with the source: `make phrases`.

New templates get an empty entry, unused entries are dropped, and every entry gets its source files and its format flag.
"""

import io
import string
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from rixe.sim.interface.catalogue import SYSTEMS
from rixe.sim.language.catalogues import Key, catalogue_files, forms_of, keys_of, read_catalogue
from templates import Templates, plural_pairs, templates

LIBRARIES = ("click", "toml")  # the senses of other people's messages, which no search of our source finds

Entries = Mapping[Path, list[Message]]  # by catalogue


def answer(senses: Sequence[str], text: str, keys: Container[Key]) -> Key | None:
    """The entry that `tr` would choose."""
    return next(((sense, text) for sense in (*senses, "") if (sense, text) in keys), None)


def uses(wanted: Templates, keys: set[Key]) -> dict[Key, set[str]]:
    """The entries in use, each with its source files. A system's own turn of a shared template counts as used."""
    used: dict[Key, set[str]] = {key: set() for key in keys if key[0] in LIBRARIES}
    for (senses, text), files in wanted.items():
        for key in (answer(senses, text, keys), *((system, text) for system in SYSTEMS)):
            if key is not None and key in keys:
                used.setdefault(key, set()).update(files)
    return used


def placeholders(template: str) -> set[tuple[str, str | None]]:
    """With their patterns. The braces of an example, as in "{ size = 300 }", make none."""
    return {(key, pattern) for _, key, pattern, _ in string.Formatter().parse(template) if key and key.isidentifier()}


def update(paths: Sequence[Path], wanted: Templates, pairs: Sequence[tuple[str, str]]) -> list[str]:
    """Rewrite the catalogues, and say what was dropped and what is left to translate."""
    catalogues = {path: read_catalogue(path) for path in paths}
    entries = {path: [message for message in catalogue if message.id] for path, catalogue in catalogues.items()}
    _add_missing(entries, wanted, pairs)
    used, notes = uses(wanted, _keys(entries)), []
    for path, messages in entries.items():
        kept = []
        for message in messages:
            if not used.keys() & keys_of(message):
                notes.append(f"{path.name}: dropped {message.id!r} = {message.string!r}")
                continue
            if not all(forms_of(message.string)):
                notes.append(f"{path.name}: to translate: {message.id!r}")
            _annotate(message, {file for key in keys_of(message) for file in used.get(key, ())})
            kept.append(message)
        _write(path, catalogues[path], kept)
    return notes


def _keys(entries: Entries) -> set[Key]:
    return {key for messages in entries.values() for message in messages for key in keys_of(message)}


def _add_missing(entries: Entries, wanted: Templates, pairs: Sequence[tuple[str, str]]) -> None:
    keys = _keys(entries)
    # A system's name is no context of a new entry, which every system may then share.
    contexts = {sense for sense, _ in keys} - set(SYSTEMS)
    for (senses, text), files in sorted(wanted.items()):
        if answer(senses, text, keys):
            continue
        context = next((sense for sense in senses if sense in contexts), "")
        pair = next((pair for pair in pairs if text in pair and not keys & {(context, one) for one in pair}), None)
        message = Message(pair or text, ("", "") if pair else "", context=context or None)
        _annotate(message, files)
        keys.update(keys_of(message))
        messages = entries[_home(entries, context, files)]
        # Beside the phrases of the same source file: a proofreader finds them together, and people's edits merge.
        kin = (index + 1 for index, other in enumerate(messages) if _is_akin(other, context, files))
        messages.insert(max(kin, default=len(messages)), message)


def _is_akin(message: Message, context: str, files: set[str]) -> bool:
    return (message.context or "") == context and any(file in files for file, _ in message.locations)


def _home(entries: Entries, context: str, files: set[str]) -> Path:
    """The catalogue with most phrases of the same sense and source file, else the system's, else the common one."""
    votes = Counter(path for path, messages in entries.items() for one in messages if _is_akin(one, context, files))
    if votes:
        return votes.most_common(1)[0][0]
    by_name = {path.stem: path for path in entries}
    systems = (part for file in sorted(files) for part in Path(file).parts if part in SYSTEMS and part in by_name)
    return by_name[next(systems, "common")]


def _annotate(message: Message, files: set[str]) -> None:
    message.locations = [(file, 0) for file in sorted(files)]
    message.flags &= {"fuzzy"}  # Babel takes the "% o" of "50% of" for a printf format
    first, *others = map(placeholders, forms_of(message.id))
    if first and all(other == first for other in others):
        message.flags.add("python-brace-format")


def _write(path: Path, catalogue: Catalog, messages: Sequence[Message]) -> None:
    for message in list(catalogue)[1:]:
        catalogue.delete(message.id, message.context)
    for message in messages:
        catalogue[message.id] = message
    text = io.BytesIO()
    write_po(text, catalogue, width=0, include_lineno=False)  # a phrase on one line can be searched for
    path.write_bytes(text.getvalue().rstrip() + b"\n")


if __name__ == "__main__":
    print(*update(catalogue_files("fr"), templates(), plural_pairs()) or ["Every phrase has its French."], sep="\n")
