"""What a TOML parser does not give: the line of each key, and some forgiveness."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field

_TOKEN = re.compile(
    r"""
    (?P<skipped>\#[^\n]*|[ \t]+)
    | (?P<text>\"\"\"(?:[^"\\]++|\\.|"(?!""))*+"{0,5} | '''(?:[^']++|'(?!''))*+'{0,5}
        | "(?:[^"\\\n]++|\\[^\n])*+"? | '[^'\n]*+'?)
    | (?P<word>[\w+:-]+)
    | (?P<sign>.)
    """,
    re.VERBOSE | re.DOTALL,
)
_ENDS_KEY = re.compile(r"[^\S\n]*[=.]")
_TRUTHS = {"true": "true", "vrai": "true", "false": "false", "faux": "false"}


def mended(text: str) -> str:
    """TOML refuses keys with accents, True and FALSE, and the odd spaces of web pages. Every line keeps its number."""
    pieces, in_value, depth = [], False, 0
    for token in _TOKEN.finditer(text):
        piece = token[0]
        if token.lastgroup == "word" and (not in_value or _ENDS_KEY.match(text, token.end())):
            piece = piece if piece.isascii() else f'"{piece}"'
        elif token.lastgroup == "word":
            piece = _TRUTHS.get(piece.lower(), piece)
        elif piece == "\n":
            in_value &= depth > 0
        elif token.lastgroup == "sign":
            in_value |= piece == "="
            depth += (piece in "[{") - (piece in "]}")
            piece = " " if piece.isspace() or piece in "\ufeff\u200b" else piece
        pieces.append(piece)
    return "".join(pieces)


def longest_key(text: str) -> int:
    """In dotted parts. The parser's time grows with the square of this."""
    longest = dots = 0
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "sign":
            dots = dots + 1 if token[0] == "." else 0
            longest = max(longest, dots)
    return longest + 1


@dataclass
class Node:
    """A value: the line where it first appears, and its keys or items."""

    line: int
    inner: dict[str | int, "Node"] = field(default_factory=dict)

    def child(self, key: str | int, line: int) -> "Node":
        return self.inner.setdefault(key, Node(line))


def outline(text: str) -> Node:
    """The text must be valid TOML, and not nested deeply."""
    root = Node(0)
    table, tokens = root, _Tokens(text)
    while tokens.next:
        if tokens.take("["):
            is_list, table = tokens.take("["), root
            for key in tokens.keys():  # noqa: SIM118 (it is no dictionary)
                table = table.inner.get(len(table.inner) - 1, table).child(key, tokens.line)
            if is_list:
                table = table.child(len(table.inner), tokens.line)
                tokens.take("]")
            tokens.take("]")
        elif not tokens.take("\n"):
            _read_pair(tokens, table)
    return root


class _Tokens:
    def __init__(self, text: str) -> None:
        self._rest = (token[0] for token in _TOKEN.finditer(text) if token.lastgroup != "skipped")
        self.next, self.line = next(self._rest, ""), 1

    def advance(self) -> str:
        taken, self.next = self.next, next(self._rest, "")
        self.line += taken.count("\n")
        return taken

    def take(self, sign: str) -> bool:
        return self.next == sign and bool(self.advance())

    def keys(self) -> Iterator[str]:
        while True:
            key = self.advance()
            yield tomllib.loads(f"key = {key}")["key"] if key.startswith(("'", '"')) else key
            if not self.take("."):
                return


def _read_pair(tokens: _Tokens, node: Node) -> None:
    for key in tokens.keys():  # noqa: SIM118 (it is no dictionary)
        node = node.child(key, tokens.line)
    tokens.take("=")
    _read_value(tokens, node)


def _read_value(tokens: _Tokens, node: Node) -> None:
    if tokens.next not in ("[", "{"):
        while tokens.next not in ("", "\n", ",", "]", "}"):
            tokens.advance()
        return
    end = "]" if tokens.advance() == "[" else "}"
    while tokens.next and not tokens.take(end):
        if tokens.take(",") or tokens.take("\n"):
            continue
        if end == "]":
            _read_value(tokens, node.child(len(node.inner), tokens.line))
        else:
            _read_pair(tokens, node)
