"""A stand-in for a later release, whose `ruledata` has more in it."""

import shutil
from importlib.resources import files

import pytest

from bot.formats.house_rules import loading as house_loading
from bot.formats.rulesets import loading
from bot.formats.rulesets.references import check_ruleset


def _forget():
    for module in (loading, house_loading):
        for each in vars(module).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()


@pytest.fixture
def add_stock(tmp_path_factory, monkeypatch):
    """Gives a ruleset one more data file, which must be sound without any house rules."""
    copy = shutil.copytree(files("ruledata"), tmp_path_factory.mktemp("later") / "ruledata")
    monkeypatch.setattr(loading, "files", lambda _: copy)

    def add(text, ruleset="fudge"):
        (copy / ruleset / "zz.toml").write_text(text, encoding="utf-8")
        _forget()
        check_ruleset(loading.load(ruleset))

    yield add
    _forget()
