from tests.formats.house_rules.later_release import add_stock

__all__ = ["add_stock"]
