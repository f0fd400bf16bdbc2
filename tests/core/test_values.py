from cardwright.core.values import show


def test_a_number_that_rounds_to_nothing_has_no_sign():
    assert [show(0.3 - 0.1 - 0.2), show(-0.0), show(-0.5)] == ["0", "0", "-0.5"]
