from acrosense.tradeoff.processes import OK, Supervised


def test_a_start_that_is_reported_just_after_a_look_is_not_taken_for_the_outcome():
    process = Supervised(int, seconds=60, memory=1 << 30)
    look = process.pipe.poll

    def look_too_early():
        process.pipe.poll = lambda: look(60)
        assert look(60)
        return False

    process.pipe.poll = look_too_early
    try:
        while (outcome := process.poll()) is None:
            pass
    finally:
        process.stop()
    assert (outcome.status, outcome.value) == (OK, 0)
