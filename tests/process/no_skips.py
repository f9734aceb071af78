"""A pytest plugin for CI, where a skipped test is a failure: `-p tests.process.no_skips`."""

import pytest


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA test was skipped, and this run allows none.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
