from tests.table.conftest import failures, quick_settling, server

__all__ = ["failures", "quick_settling", "server"]
