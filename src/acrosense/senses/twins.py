"""Near-twins: long forms that look alike and that one mark tells apart, as type 1 and type 2."""

import re

import msgspec

from acrosense.senses.forms import NUMBER, PLAIN, Form
from acrosense.senses.wording import CONTRASTING_ENDINGS, CONTRASTING_PREFIXES, CONTRASTING_WORDS, NEGATIONS

_PREFIXED = re.compile(f"({'|'.join(CONTRASTING_PREFIXES)})(?=([a-z]{{4}}))")
_NEGATED = re.compile(f"({'|'.join(NEGATIONS)})(.{{3,}})")


class Marks(msgspec.Struct, frozen=True, gc=False):
    """`slots`, such as "the numbers" or "the prefix of phos-", hold the values that a long form has there."""

    form: Form
    slots: dict[object, set[object]]
    negated: list[tuple[str, str]]


def marks_of(form: Form) -> Marks:
    slots: dict[object, set[object]] = {}
    negated = []
    uses: dict[str, int] = {}
    for word in form.words:
        text = word.text
        if word.kind != PLAIN:
            # A value's second use counts as another value, so that 1,1- and 1,2- differ.
            uses[text] = uses.get(text, 0) + 1
            slots.setdefault(word.kind, set()).add((text, uses[text]))
        elif text in CONTRASTING_WORDS:
            slots.setdefault(-CONTRASTING_WORDS[text], set()).add(text)
        elif found := _NEGATED.match(text):
            negated.append((text, found[2]))
        elif text[-3:] in CONTRASTING_ENDINGS and word.commonness:
            slots.setdefault((text[:-3], CONTRASTING_ENDINGS[text[-3:]]), set()).add(text)
    if len(slots.get(NUMBER, ())) > 1:
        # The same numbers in other places: IL-1 receptor 2 and IL-2 receptor 1.
        slots[" ".join([word.text if word.kind != NUMBER else "" for word in form.words])] = {form.key}
    for prefix, stem in _PREFIXED.findall(form.key):
        slots.setdefault((CONTRASTING_PREFIXES[prefix], stem), set()).add(prefix)
    return Marks(form, slots, negated)


def are_twins(a: Marks, b: Marks) -> bool:
    """Whether each has a value in some slot that the other lacks, or one negates a word of the other."""
    for slot, values in a.slots.items():
        others = b.slots.get(slot)
        if others and not (values <= others or others <= values):
            return True
    return bool(a.negated and _negates(a, b.form)) or bool(b.negated and _negates(b, a.form))


def _negates(marks: Marks, other: Form) -> bool:
    return any(
        stem in other.texts and stem not in marks.form.texts and word not in other.key
        for word, stem in marks.negated
    )
