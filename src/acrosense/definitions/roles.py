"""A language pack in the form that the scan uses: a role for each word, and the marks that stop it."""

from collections.abc import Sequence

from acrosense.definitions.characters import LETTER, fold, kind_of, small_of
from acrosense.languages import Pack

# A role holds a cue's strength in its lowest bits, then flags, then a numeral's digit character.
COPULA, ALTERNATIVE, NAMING, EXPLICIT = 1, 2, 3, 4
CUE = 7
STOP, LINK, FILLER, NEEDS_FILLER, LABEL, LEGAL_FORM = 8, 16, 32, 64, 128, 256
NUMERAL_SHIFT = 9

_SPAN, _LANES = 5, 12
_PUNCTUATION = '([{,;:=|"\t\n\x1e'


def word_roles(packs: Sequence[Pack]) -> dict[str, int]:
    roles: dict[str, int] = {}
    for pack in packs:
        flagged = {
            STOP: pack.stop_words | pack.links,
            LINK: pack.links,
            FILLER: pack.fillers,
            LABEL: pack.labels,
            LEGAL_FORM: pack.legal_forms,
        }
        for flag, words in flagged.items():
            for word in words:
                roles[word] = roles.get(word, 0) | flag
        cues = (pack.copulas, pack.alternative_cues, pack.naming_cues, pack.explicit_cues)
        for strength, phrases in enumerate(cues, COPULA):
            for word, _, rest in (phrase.partition(" ") for phrase in phrases):
                roles[word] = roles.get(word, 0) & ~CUE | strength | (NEEDS_FILLER if rest else 0)
        for word, digit in map(str.split, pack.numerals):
            roles[word] = roles.get(word, 0) | ord(digit) << NUMERAL_SHIFT
    return roles


def trigger_masks(roles: dict[str, int]) -> list[int]:
    """For each code, its mask in a shift-or search (Baeza-Yates and Gonnet 1992) of twelve patterns at once.

    A pattern spans five characters. Lane 0 matches punctuation, lane 1 a dash, and the others the start of
    a cue word. Several cues share a lane, so a match there is only a reason to look the word up.
    """
    everything = range(256)
    boundary = [code for code in everything if not kind_of(code) & LETTER]
    cases: dict[int, list[int]] = {}
    for code in everything:
        cases.setdefault(small_of(code), []).append(code)

    lanes: list[list[set[int]]] = [[set() for _ in range(_SPAN)] for _ in range(_LANES)]

    def allow(lane: int, *pattern: Sequence[int]) -> None:
        for allowed, codes in zip(lanes[lane], ([everything] * _SPAN + [*pattern])[-_SPAN:], strict=True):
            allowed.update(codes)

    allow(0, _PUNCTUATION.encode("latin-1"))
    allow(1, b" -", b"-")
    cues = sorted({word[: _SPAN - 1] for word, role in roles.items() if role & CUE})
    longer = [word for word in cues if len(word) > 2]
    for word in cues:
        lane = 3 + longer.index(word) * (_LANES - 3) // len(longer) if word in longer else 2
        letters = [cases[ord(letter) if letter.isascii() else fold(letter)] for letter in word]
        allow(lane, *[boundary, *letters, boundary][:_SPAN])

    masks = [(1 << _SPAN * _LANES) - 1] * 256
    for lane, places in enumerate(lanes):
        for place, allowed in enumerate(places):
            for code in allowed:
                masks[code] ^= 1 << (_SPAN - 1 - place) * _LANES + lane
    return masks
