"""Prints a new ruleset's part of `ruledata/first-names.toml`.

Run `python -m tests.formats.house_rules.first_names RULESET` before its first release.
"""

import json
import sys
from itertools import groupby

from bot.formats import rulesets
from bot.formats.house_rules.newer_stock import stock_names

if __name__ == "__main__":
    ruleset = sys.argv[1]
    print(f"\n[{ruleset}]")
    for key, paths in groupby(stock_names(rulesets.folder(ruleset), ruleset), lambda p: p[:-1]):
        print(json.dumps(".".join(key)), "=", json.dumps([path[-1] for path in paths]))
