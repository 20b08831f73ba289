"""The finder's alphabet: every character folds to one of 256 codes, and every code has a kind.

ASCII is itself. Accented, full-width and Greek letters fold to Latin ones of the same case, and
typographic punctuation to its ASCII likeness. The letters of other cased scripts share 60 codes a case.
"""

import unicodedata

LOWER, UPPER, DIGIT, MARK, SPACE, QUOTE, OPEN, CLOSE, BREAK, JOINER = (1 << bit for bit in range(10))
LETTER = LOWER | UPPER
WORD = LETTER | DIGIT | MARK
MARGIN = 16  # The bytes on either side of a folded text.

_OTHER_LOWER, _OTHER_UPPER, _OTHER_LETTERS = 128, 192, 60
_EM_DASH, _MARK = "\x1e", "\xff"

# A Greek letter folds to the initial of its name, so that TNF-α matches "tumour necrosis factor alpha".
_LATIN = dict(zip("αβγδεζηθικλμνξοπρσςτυφχψωłøđðßıæœþħ", "abgdezetiklmnxoprsstupcpoloddsiaoth", strict=True))
_LIKENESSES = {
    "-": "‐‑‒–−",
    _EM_DASH: "—―",
    '"': "“”„‟«»「」『』″",
    "'": "‘’‚‛′ʼ´‹›",
    "*": "®™©†‡•▪●◦",
    "[": "【〔",
    "]": "】〕",
    ".": "。·",
    ",": "、",
    "\n": "\x85\u2028\u2029",
}
_PUNCTUATION = {character: likeness for likeness, group in _LIKENESSES.items() for character in group}
_KINDS = {
    SPACE: " \t\n\r\f\v",
    QUOTE: "\"'*_`",
    OPEN: "([{",
    CLOSE: ")]}",
    BREAK: ",;:=|" + _EM_DASH,
    JOINER: "-/+.&",
    MARK: _MARK,
}


def fold(character: str) -> int:
    """The code of a character outside ASCII. It is never 0."""
    if character in _PUNCTUATION:
        return ord(_PUNCTUATION[character])
    if character.isspace():
        return ord(" ")
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return ord(_MARK)
    base = unicodedata.normalize("NFKD", character)[0]
    if base.isascii():
        return ord(_PUNCTUATION.get(base, base))
    small = base.lower()[0]
    if small in _LATIN:
        return ord(_LATIN[small].upper() if base.isupper() else _LATIN[small])
    if base.isupper() or base.islower():
        return (_OTHER_UPPER if base.isupper() else _OTHER_LOWER) + ord(small) % _OTHER_LETTERS
    return ord(_PUNCTUATION.get(base, "~"))


def kind_of(code: int) -> int:
    character = chr(code)
    if character.isascii() and character.isalnum():
        return DIGIT if character.isdigit() else UPPER if character.isupper() else LOWER
    if 0 <= code - _OTHER_LOWER < _OTHER_LETTERS:
        return LOWER
    if 0 <= code - _OTHER_UPPER < _OTHER_LETTERS:
        return UPPER
    return next((kind for kind, group in _KINDS.items() if character in group), 0)


def small_of(code: int) -> int:
    """The code of the same letter in lower case."""
    if kind_of(code) != UPPER:
        return code
    return ord(chr(code).lower()) if code < 128 else code - _OTHER_UPPER + _OTHER_LOWER
