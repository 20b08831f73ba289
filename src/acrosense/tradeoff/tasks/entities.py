"""Named entity recognition. An entity is right only if both its type and its bounds are."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set

from acrosense.errors import InputError
from acrosense.tradeoff.dataset import Dataset, Example, Item, Task
from acrosense.tradeoff.settings import Learner
from acrosense.tradeoff.tasks.conll import entities
from acrosense.tradeoff.tasks.taggers import Crfsuite, HiddenMarkov, TokenByToken, TokenFeatures

_LEARNERS = {
    "crf": Learner(Crfsuite("lbfgs", {"c1": 0.1, "c2": 0.1, "max_iterations": 100}), TokenFeatures()),
    "perceptron": Learner(Crfsuite("ap", {"max_iterations": 10}), TokenFeatures()),
    "hmm": Learner(HiddenMarkov()),
}
_TASK = Task(
    "ner", "sentence", "micro", entities, _LEARNERS, lambda own: Learner(TokenByToken(own), TokenFeatures())
)


def dataset(source: str, sentences: Iterable[tuple[Sequence[str], Sequence[str]]]) -> Dataset:
    """Splits are balanced by the rarest type of entity in each sentence."""
    marked = []
    for number, (tokens, tags) in enumerate(sentences, 1):
        if (
            isinstance(tags, str)
            or not 0 < len(tokens) == len(tags)
            or not all(isinstance(tag, str) and tag for tag in tags)
        ):
            raise InputError(
                source, "tags are missing", f"sentence {number}", "give one such as B-PER or O for each token"
            )
        marked.append((list(tokens), entities(tags)))
    counts = Counter(kind for _, found in marked for kind, _, _ in found)
    if not counts:
        raise InputError(source, "there is only one class, O", remedy="tag some entities")
    if len(marked) == 1:
        raise InputError(source, "there is only one sentence", remedy="put an empty line after each")
    examples = []
    for tokens, found in marked:
        rarest = min((kind for kind, _, _ in found), key=lambda kind: (counts[kind], kind), default="")
        examples.append(Example(tokens, _iob2(found, len(tokens)), " ".join(tokens), rarest))
    return Dataset(source, _TASK, examples)


def _iob2(found: Set[Item], length: int) -> list[str]:
    """One scheme for the learners, so that results do not depend on the file's."""
    tags = ["O"] * length
    for kind, start, end in found:
        tags[start:end] = [f"B-{kind}"] + [f"I-{kind}"] * (end - start - 1)
    return tags
