"""A campaign's house rules: a TOML file that is laid over its ruleset."""

from bot.formats.house_rules.loading import check, decode, load, renames, set_aside

__all__ = ["check", "decode", "load", "renames", "set_aside"]
