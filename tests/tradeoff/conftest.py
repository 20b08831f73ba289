import random

import pytest

TOPICS = {
    "sea": "wave tide harbour sail anchor reef gull salt",
    "farm": "wheat barn plough goat hay orchard tractor soil",
    "sky": "cloud comet orbit kite thunder moon glider star",
}
FILLER = "the a we saw near quite some today again slowly there many old new"


@pytest.fixture(scope="session")
def texts():
    """300 distinct (text, topic) pairs that a learner can tell apart."""
    draw = random.Random(0)
    return [
        (
            " ".join(
                [*draw.choices(words.split(), k=2), *draw.choices(FILLER.split(), k=6), f"{topic[1]}{n}x"]
            ),
            topic,
        )
        for n in range(100)
        for topic, words in TOPICS.items()
    ]


@pytest.fixture
def write(tmp_path):
    def to_file(name, content):
        (tmp_path / name).write_text(content, encoding="utf-8", newline="")
        return tmp_path / name

    return to_file
