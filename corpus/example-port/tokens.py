"""Bytes to tokens. See "Header" and "Tokens" in docs/syntax.md."""

from __future__ import annotations

import math
import re
from typing import Iterator, Union

WHITE_SPACE = b" \t\r\n"

# Counts decide what a value means, so separators are skipped like white space and comments.
GAP = re.compile(rb"(?:[ \t\r\n,;]+|(?://|#)[^\r\n]*)*")
HEADER = re.compile(rb"xsi ([0-9]{4})txt (0032|0064)")
WORD = re.compile(rb'(?:/?[^ \t\r\n,;{}"/])+|/')
NUMBER = re.compile(rb"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
NON_FINITE = re.compile(rb"[+-]?(?:1\.#(?:INF|IND|QNAN|SNAN)0*(?:[eE][+-]?[0-9]+)?"
                        rb"|(?i:inf|infinity)|(?i:nan)(?:\([a-z]*\))?)")
NAMES = re.compile(rb'([A-Za-z_][A-Za-z0-9_]*)((?:[^{}"/\r\n]|/(?!/))*)')
CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0a-\x1f]")
REFERENCE = re.compile(rb'\{([^\r\n{}"\0]*)\}')
PLAIN_STRING = re.compile(rb'"([^"\0]*)"')
ESCAPED_TEXT = rb'[^"\\\0]*(?:\\["\\][^"\\\0]*)*'
ESCAPED_STRING = re.compile(rb'"(%b)"' % ESCAPED_TEXT)
# A backslash that escapes nothing shows that the string's writer does not use escapes.
UNESCAPED_STRING = re.compile(rb'"(%b\\(?!["\\])[^"\0]*)"' % ESCAPED_TEXT)


class Rejected(Exception):
    """The file is invalid, or cannot be judged. `offset` is near the fault, in bytes."""

    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


class Reference:
    def __init__(self, name: str) -> None:
        self.name = name


class Opening:
    def __init__(self, type: str, name: str) -> None:
        self.type = type
        self.name = name


class Closing:
    pass


Value = Union[float, str, Reference]
Token = Union[Value, Opening, Closing]


def text(data: bytes) -> str:
    """A file declares no encoding. Bytes that are not UTF-8 are kept, as lone surrogates."""
    return data.decode("utf-8", "surrogateescape")


class Scanner:
    def __init__(self, data: bytes) -> None:
        self._data = data.rstrip(WHITE_SPACE + b"\0\x1a")
        self._next = 3 if data.startswith(b"\xef\xbb\xbf") else 0
        self.offset = 0  # Where the latest token starts.

    def header(self) -> tuple[int, int]:
        """Reads the version's number and the float size."""
        self._start_token()
        header = self._expect(HEADER, "no header of a dotXSI text file")
        return int(header[1]), int(header[2])

    def tokens(self, escapes: bool) -> Iterator[Token]:
        """Reads all that follows the header."""
        while first := self._start_token():
            if first == b"}":
                self._next += 1
                yield Closing()
            elif first == b"{":
                reference = self._expect(REFERENCE, "{ starts neither a block nor a reference")
                yield Reference(text(reference[1].strip(WHITE_SPACE)))
            elif first == b'"':
                yield self._string(escapes)
            else:
                yield self._word()

    def _string(self, escapes: bool) -> str:
        if escapes and (string := self._take(ESCAPED_STRING)):
            return text(re.sub(rb"\\(.)", rb"\1", string[1]))
        pattern = UNESCAPED_STRING if escapes else PLAIN_STRING
        return text(self._expect(pattern, "the string does not end, or holds a NUL")[1])

    def _word(self) -> float | Opening:
        # Taking the whole word first gives the longest match: 1.0f is not a number and more.
        word = self._expect(WORD, "no token")[0]
        is_number = NUMBER.fullmatch(word)
        if is_number and math.isfinite(number := float(word)):
            return number
        if is_number or NON_FINITE.fullmatch(word):
            raise Rejected("the number is not finite", self.offset)
        return self._opening()

    def _opening(self) -> Opening:
        # The names may end before the word does, or after it: read again from its start.
        self._next = self.offset
        names = self._take(NAMES)
        self._take(GAP)
        if not names or not self._data.startswith(b"{", self._next):
            raise Rejected("the word is neither a number nor a block's opening", self.offset)
        if CONTROL_BYTE.search(names[2]):
            raise Rejected("the instance name holds a control byte", self.offset)
        self._next += 1
        return Opening(text(names[1]), text(names[2].strip(WHITE_SPACE)))

    def _start_token(self) -> bytes:
        """Moves to the next token, and gives its first byte; nothing at the end of the file."""
        self._take(GAP)
        self.offset = self._next
        return self._data[self._next:self._next + 1]

    def _take(self, pattern: re.Pattern[bytes]) -> re.Match[bytes] | None:
        match = pattern.match(self._data, self._next)
        if match:
            self._next = match.end()
        return match

    def _expect(self, pattern: re.Pattern[bytes], complaint: str) -> re.Match[bytes]:
        match = self._take(pattern)
        if not match:
            raise Rejected(complaint, self.offset)
        return match
