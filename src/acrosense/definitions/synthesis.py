"""Generated training texts, which teach the ranker the patterns and traps that labelled corpora lack.

A pack's examples.toml holds templates and a little material to fill them with. Labelled texts in
that language add their prose. en/examples.toml explains the file.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from acrosense import languages
from acrosense.definitions.labels import Labelled, Pair
from acrosense.definitions.vocabularies import detect_language

_SLOT = re.compile(r"<(\w+?)(\d?)>")
_CLAUSE = re.compile(r"(?:[^\W\d_]{1,20},? ){8,14}")
_SYLLABLE = re.compile(r"[^aeiou]*[aeiou]+[^aeiou]?")
_BRACKETED = re.compile(r"[(\[]\W*<(short|long)>")
_CHANCES = 40


def generate(code: str, documents: Sequence[Labelled], pairs: Sequence[Pair] = ()) -> Iterator[Labelled]:
    """Fill the templates of a language. The result depends on the arguments alone."""
    path = languages.data_path(code, "examples.toml")
    if not path.exists():
        return
    settings = tomllib.loads(path.read_text(encoding="utf-8"))
    own = [document for document in documents if (document.lang or detect_language(document.text)) == code]
    material = _Material(languages.pack(code), settings, own, pairs)
    for template, times in settings["definitions"].items():
        for _ in range(times):
            yield material.definition(template)
            if "<short>" in template and not _BRACKETED.search(template):
                yield material.mismatch(template)
    for template, times in settings["traps"].items():
        for _ in range(times):
            yield material.trap(template)


class _Material:
    def __init__(
        self,
        pack: languages.Pack,
        settings: dict[str, str],
        documents: Sequence[Labelled],
        pairs: Sequence[Pair],
    ) -> None:
        self.pack, self.random = pack, Random(pack.code)
        self.lists = {
            name: _lines(settings[name]) for name in ("leads", "endings", "longs", "words", "names")
        }
        self.own_pairs = [Pair(*line.split(" = ")) for line in _lines(settings["pairs"])]
        self.pairs, self.leads = list(pairs), []
        prose = [settings["prose"].replace("\n", " "), *(document.text for document in documents)]
        for document in documents:
            for pair in document.pairs:
                if (at := document.text.find(pair.long)) >= 0:
                    self.leads.append(re.split(r"[()\[\]\n]", document.text[max(0, at - 70) : at])[-1])
        self.clauses = [clause.rstrip(", ") for text in prose for clause in _CLAUSE.findall(text)[:40]]
        tokens = [token for clause in self.clauses for token in clause.split() if token.isalpha()]
        self.words = [token for token in tokens if token.islower() and token not in pack.stop_words]
        names = [token for token in tokens if token.istitle() and len(token) > 4]
        # A rare word or name in brackets might as well be a short form, so it makes no fair trap.
        self.names = self.lists["names"] + [name for name, count in Counter(names).items() if count > 1]
        self.common = self.lists["words"] + [word for word, count in Counter(self.words).items() if count > 3]
        self.known = set(self.common)

    def definition(self, template: str) -> Labelled:
        pairs = {number: self._pair() for _, number in _SLOT.findall(template)}
        if "2" in pairs and self.random.random() < 0.6:  # Well into a list, even an irregular entry is one.
            pairs[max(pairs)] = self.random.choice(self.own_pairs)
        while "<Long>" in template and not pairs[""].long.split()[-1].istitle():
            pairs[""] = self._pair()
        if "<ending>" in template and self.random.random() < 0.06:
            pairs[""] = Pair(pairs[""].short, self._wrapped(pairs[""].long))
        used = tuple(pairs[number] for name, number in _SLOT.findall(template) if name == "short")
        text = self._fill(template, lambda name, number: getattr(pairs[number], name.lower(), None))
        return Labelled(text, used, lang=self._lang())

    def mismatch(self, template: str) -> Labelled:
        """The same template around forms that have nothing to do with each other, but for chance."""
        words = self.random.choice(self.clauses).split()[: self.random.randint(2, 7)]
        forms = {
            "long": " ".join(words),
            "Long": " ".join(words).title(),
            "short": self._by_chance(words, lambda: self._pair().short),
        }
        text = self._fill(template, lambda name, _: forms.get(name))
        return Labelled("" if _is_spelt(forms["short"], words) else text, (), lang=self._lang())

    def trap(self, template: str) -> Labelled:
        words = self.random.choice(self.clauses).split()[: self.random.randint(5, 12)]
        if "<KEYWORD>" in template or "<keyword>" in template:
            words, keyword = self._accident()
        else:
            keyword = ""
        choose = self.random.choice
        slots: dict[str, Callable[[], str]] = {
            "clause": lambda: " ".join(words),
            "word": lambda: self._by_chance(
                words, lambda: choose(choose([self.common, self.lists["words"]]))
            ),
            "WORD": lambda: slots["word"]().upper(),
            "Name": lambda: self._by_chance(words, lambda: choose(self.names)),
            "short": lambda: self._by_chance(words, lambda: self._pair().short),
            "keyword": lambda: keyword,
            "KEYWORD": keyword.upper,
            "letter": lambda: choose(words[-3:])[0].lower(),
            "LETTER": lambda: slots["letter"]().upper(),
            "INITIALS": lambda: "".join(word[0] for word in words[-self.random.randint(3, 4) :]).upper(),
        }
        text = self._fill(template, lambda name, _: slots[name]() if name in slots else None)
        return Labelled(text, (), lang=self._lang())

    def _lang(self) -> str | None:
        """Some texts are read as a short text or one of an unknown language would be."""
        return self.random.choices([self.pack.code, None, languages.UNDETERMINED], [12, 3, 1])[0]

    def _fill(self, template: str, special: Callable[[str, str], str | None]) -> str:
        choose = self.random.choice
        echo = choose(self.words)
        common: dict[str, Callable[[], str]] = {
            "lead": lambda: choose(
                choose([self.leads or [""], [f"{lead} " for lead in self.lists["leads"]]])
            ),
            "ending": lambda: choose(self.lists["endings"]),
            "prose": lambda: choose(self.clauses),
            "noun": lambda: choose(self.words),
            "echo": lambda: echo,
            "name": lambda: choose(self.names),
            "year": lambda: str(self.random.randint(1950, 2025)),
            "n": lambda: str(self.random.randint(1, 9)),
        }
        return _SLOT.sub(lambda slot: special(slot[1], slot[2]) or common[slot[1]](), template)

    def _pair(self) -> Pair:
        draw = self.random.random()
        if draw < 0.45 and self.pairs:
            return self.random.choice(self.pairs)
        if draw < (0.6 if self.pairs else 0.25):
            return self.random.choice(self.own_pairs)
        words = self.random.choice(self.lists["longs"]).split()
        # Swapping words gives pairs that the corpus counts have never seen.
        words = [
            self.random.choice(self.words) if word.isalpha() and len(word) > 4 and draw > 0.8 else word
            for word in words
        ]
        if self.random.random() < 0.55:
            words = [word if word in self.pack.links else word[0].upper() + word[1:] for word in words]
        return self._abbreviated(words)

    def _abbreviated(self, words: list[str]) -> Pair:
        pieces = [piece for word in words for piece in word.strip(",").split("-")]
        content = [piece for piece in pieces if piece.lower() not in self.pack.links]
        long, initials = " ".join(words), "".join(piece[0] for piece in content).upper()
        year = self.random.randint(1950, 2025)
        blend = "".join(self._syllable(piece.lower()) for piece in content)
        styles = {
            Pair(initials, long): 12,
            Pair("".join(piece[0] for piece in pieces).upper(), long): 4,
            Pair("".join(piece[0].upper() if piece in content else piece[0] for piece in pieces), long): 1,
            Pair(".".join(initials) + ".", long): 1.2,
            Pair(f"{initials} {year}", f"{long.title()} {year}"): 0.5,
            Pair(content[0][:2].upper() + initials[1:], long): 0.7,
            Pair(initials[:-2] + initials[-1] if len(initials) > 3 else initials.title(), long): 0.7,
            Pair(blend.title(), long): 5 if self.pack.blends else 1,
            Pair(blend, long.lower()): 2 if self.pack.blends else 0.1,
        }
        return self.random.choices(list(styles), list(styles.values()))[0]

    def _wrapped(self, long: str) -> str:
        """The long form with a line end in it, between two words or after a hyphen."""
        at = self.random.randrange(len(long))
        if long[max(0, at - 3) : at + 3].isalpha() and long[at].islower() and 2 < at < len(long) - 2:
            return f"{long[:at]}-\n{long[at:]}"
        return long[:at] + long[at:].replace(" ", "\n", 1)

    def _syllable(self, word: str) -> str:
        found = _SYLLABLE.match(word)
        return found[0] if found else word

    def _by_chance(self, words: list[str], draw: Callable[[], str]) -> str:
        """The first of some drawn forms whose letters happen to stand in order in the words."""
        for _ in range(_CHANCES):
            form = draw()
            starts = [number for number, word in enumerate(words) if word[0].lower() == form[0].lower()]
            if starts and _holds(" ".join(words[starts[0] :]).lower(), form.lower()) and form not in words:
                break
        return form

    def _accident(self) -> tuple[list[str], str]:
        """Prose whose last initials, with a stray letter or a word left out, spell an ordinary word."""
        for _ in range(_CHANCES):
            words = self.random.choice(self.clauses).split()[: self.random.randint(5, 12)]
            for spelling in _near_initials([word.lower() for word in words[-self.random.randint(3, 5) :]]):
                if len(spelling) > 3 and spelling in self.known:
                    return words, spelling
        return words, self.random.choice(self.lists["words"])


def _lines(listed: str) -> list[str]:
    return [entry.strip() for line in listed.splitlines() for entry in line.split("|") if entry.strip()]


def _holds(phrase: str, form: str) -> bool:
    remaining = iter(phrase)
    return all(letter in remaining for letter in form if letter.isalnum())


def _is_spelt(short: str, words: Iterable[str]) -> bool:
    return _holds("".join(word[0].lower() for word in words), short.lower()) and len(short) < 4


def _near_initials(words: list[str]) -> Iterator[str]:
    for stray, word in enumerate(words[1:], 1):
        for letter in word[1:]:
            spelling = [letter if number == stray else other[0] for number, other in enumerate(words)]
            yield "".join(spelling)
            for dropped in range(1, len(words)):
                if dropped != stray:
                    yield "".join(spelling[:dropped] + spelling[dropped + 1 :])
