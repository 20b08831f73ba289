from pathlib import Path

import pytest

import acrosense

EXAMPLES = Path(__file__).parents[2] / "examples"

OFFICE = {
    "project manager": [
        "planned the sprint and updated the roadmap",
        "moved the deadline after the client changed the scope",
        "tracks the budget and milestones of the software release",
        "asked the developers for estimates before the sprint",
        "wrote a status report on the milestones for the client",
    ],
    "prime minister": [
        "answered the opposition in parliament",
        "called an election after the coalition collapsed",
        "reshuffled the cabinet before the vote in parliament",
        "met the president at the summit on the treaty",
        "lost a confidence vote and faces an election",
    ],
}


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The inventory of the example abstracts: a few dozen texts."""
    return acrosense.mine(
        EXAMPLES / "abstracts.jsonl", tmp_path_factory.mktemp("demo") / "demo.db", workers=1
    )


@pytest.fixture(scope="session")
def office_texts():
    return [
        f"On day {day} the {long} (PM) {deed}. The PM also {deeds[(number + day) % 5]}."
        for long, deeds in OFFICE.items()
        for number, deed in enumerate(deeds)
        for day in range(1, 5)
    ]


@pytest.fixture(scope="session")
def office(tmp_path_factory, office_texts):
    """An inventory that has nothing to do with medicine."""
    path = tmp_path_factory.mktemp("office") / "office.db"
    return acrosense.mine(map(acrosense.Document, office_texts), path, workers=1)
