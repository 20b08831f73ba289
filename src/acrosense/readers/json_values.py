"""Decoding JSON as programs really write it, and a long array without holding it whole."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

import msgspec

from acrosense.errors import InputError
from acrosense.readers.source import Source

T = TypeVar("T")

_NOT_A_NUMBER = r'("(?:[^"\\]|\\.)*+"?)|NaN|-?Infinity'
_HALF_A_CHARACTER = r"(?i)(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w"
_NOT_SPACE = re.compile(r"\S")
_NEAR_THE_END = 20


def decode(source: Source, decoder: msgspec.json.Decoder[T], data: bytes | str, line: int) -> T:
    """The value in `data`, which starts on `line`."""
    with suppress(ValueError, RecursionError):
        return decoder.decode(data)
    try:
        return decoder.decode(repaired(data if isinstance(data, str) else source.decode(data, line)))
    except (ValueError, RecursionError) as error:
        raise _fault(source, error, line) from error


def repaired(text: str) -> str:
    """Python writes a missing value as NaN, and JavaScript cuts strings in the middle of an emoji."""
    text = re.sub(_NOT_A_NUMBER, lambda found: found[1] or "null", text)
    return re.sub(_HALF_A_CHARACTER, lambda found: found[1] or r"\ufffd", text)


class Scanner:
    """Walks through a JSON file, holding little more than the value in hand."""

    def __init__(self, source: Source) -> None:
        self._source, self._pieces = source, source.decoded_chunks()
        self._buffer, self._at, self._line = "", 0, source.first_line
        self._extent = json.JSONDecoder(parse_int=str, object_pairs_hook=len).raw_decode

    def peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        while True:
            found = _NOT_SPACE.search(self._buffer, self._at)
            self._move(found.start() if found else len(self._buffer))
            if found or not self._fill():
                return found[0] if found else ""

    def value(self, decoder: msgspec.json.Decoder[T]) -> T:
        self.peek()
        end, line = self._value_end(), self._line
        text = self._buffer[self._at : end]
        self._move(end)
        return decode(self._source, decoder, text, line)

    def members(self, brackets: str) -> Iterator[None]:
        """Step through an array "[]" or an object "{}", pausing at each member for the caller to read it."""
        self.expect(brackets[0])
        if self.peek() != brackets[1]:
            yield
            while self.peek() == ",":
                self.expect(",")
                yield
        self.expect(brackets[1])

    def expect(self, character: str) -> None:
        if (found := self.peek()) != character:
            cause = f"expected '{character}' but found '{found}'" if found else "the file is cut short"
            raise _fault(self._source, ValueError(cause), self._line)
        self._at += 1

    def _value_end(self) -> int:
        while True:
            try:
                end = self._extent(self._buffer, self._at)[1]
                # A number may go on in the next chunk.
                if end < len(self._buffer) - 2 or not self._fill():
                    return end
            except json.JSONDecodeError as error:
                may_go_on = (
                    error.msg.startswith("Unterminated") or len(self._buffer) - error.pos < _NEAR_THE_END
                )
                line = self._line + self._buffer.count("\n", self._at, error.pos)
                if not (may_go_on and self._fill()):
                    raise _fault(
                        self._source, ValueError(error.msg.lower().removesuffix(" at")), line
                    ) from error
            except RecursionError as error:
                raise _fault(self._source, error, self._line) from error

    def _move(self, to: int) -> None:
        self._line += self._buffer.count("\n", self._at, to)
        self._at = to

    def _fill(self) -> bool:
        """Double what is held, so that a long value is scanned only a few times. False at the end."""
        held, more, size = len(self._buffer) - self._at, [], 0
        self._source.check_size(held, "a record")
        for piece in self._pieces:
            more.append(piece)
            if (size := size + len(piece)) > held:
                break
        if size:
            self._buffer, self._at = "".join([self._buffer[self._at :], *more]), 0
        return size > 0


def _fault(source: Source, error: Exception, line: int) -> InputError:
    if isinstance(error, RecursionError):
        return source.error("the JSON is nested too deeply", line, "flatten it")
    if isinstance(error, msgspec.ValidationError):
        return source.error(f"unexpected JSON ({error})", line, "correct or remove the record")
    cause = str(error).removeprefix("JSON is malformed: ")
    return source.error(f"broken JSON ({cause})", line, "correct or remove the record")
