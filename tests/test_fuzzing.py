import fuzzing
import pytest

CASES = {"workbooks": 100, "lists": 60, "expressions": 50, "decks": 200, "markup": 100, "games": 40}


@pytest.mark.parametrize("kind", fuzzing.KINDS)
def test_damaged_input_is_read_or_refused(kind, tmp_path, monkeypatch):
    for seed in range(CASES.get(kind, 12)):
        (folder := tmp_path / str(seed)).mkdir()
        monkeypatch.chdir(folder)
        fuzzing.try_case(kind, seed)
