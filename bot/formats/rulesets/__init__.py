"""Loading the rulesets in `ruledata`, and checking that a ruleset's parts fit together."""

from bot.formats.rulesets.loading import DEFAULT, Data, build, folder, load, names, overlay

__all__ = ["DEFAULT", "Data", "build", "folder", "load", "names", "overlay"]
