import pytest

from tests.fuzz import targets


@pytest.mark.parametrize("name", targets.TARGETS)
def test_the_fuzzer_starts_from_inputs_that_are_accepted(name):
    assert sum(targets.feed(name, seed) for seed in targets.seeds(name)) > 0
