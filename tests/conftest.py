import hypothesis
import pytest

pytest.register_assert_rewrite("tests.table.plays", "tests.table.server")

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")
