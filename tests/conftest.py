import gc

import hypothesis
import pytest

pytest.register_assert_rewrite("tests.table.plays", "tests.table.server")

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

gc.set_threshold(50_000)  # at the default, collecting takes a tenth of the suite's time


def pytest_collection_finish():
    gc.freeze()  # so that no collection walks the modules and the tests again
