"""Precision, recall and F1 from counts that pool by addition."""

from collections.abc import Set

from acrosense.records import Record


class Score(Record, frozen=True):
    """Of the `found` answers, `right` are among the `expected` ones."""

    right: int = 0
    found: int = 0
    expected: int = 0

    @classmethod
    def of(cls, found: Set[object], expected: Set[object]) -> "Score":
        return cls(len(found & expected), len(found), len(expected))

    def __add__(self, other: "Score") -> "Score":
        return Score(self.right + other.right, self.found + other.found, self.expected + other.expected)

    @property
    def precision(self) -> float:
        return self.right / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.expected if self.expected else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.found + self.expected) if self.right else 0.0

    def row(self) -> dict[str, float]:
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1, **self.to_dict()}
