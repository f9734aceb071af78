"""The `boxes` option: a number of boxes for each level of the first track, as in `2 1 1 1 1`."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from attrs import evolve

from bot import limits
from bot.errors import Refusal
from bot.rules.model.ruleset import Ruleset


def read(typed: str, rules: Ruleset) -> list[int]:
    name, track = next(iter(rules.tracks.items()))
    parts = re.findall(r"[^\s,;/]+", unicodedata.normalize("NFKC", typed))
    counts = [int(part) for part in parts if re.fullmatch("[0-9]{1,2}", part)]
    if (
        len(counts) == len(parts) == len(track.levels)
        and 1 <= min(counts) <= max(counts) <= limits.BOXES
    ):
        return counts
    raise Refusal(
        "The boxes “{typed}” don't fit the {track} track. Give a number from 1 to {most} for each"
        " of {levels}, as in {example}.",
        typed=typed[: limits.NAME],
        track=name,
        most=limits.BOXES,
        levels=list(track.levels),
        example=write(level.boxes for level in track.levels.values()),
    )


def write(counts: Iterable[int]) -> str:
    return " ".join(map(str, counts))


def applied(rules: Ruleset, chosen: Mapping[str, str]) -> Ruleset:
    """The rules with the boxes chosen. The option's default is whatever the track has."""
    key = next((key for key, option in rules.options.items() if option.kind == "boxes"), None)
    if key is None or not rules.tracks:
        return rules
    name, track = next(iter(rules.tracks.items()))
    option = evolve(rules.options[key], default=write(e.boxes for e in track.levels.values()))
    if key in chosen:
        counts = zip(track.levels.items(), read(chosen[key], rules), strict=True)
        track = evolve(track, levels={n: evolve(level, boxes=c) for (n, level), c in counts})
    return evolve(
        rules, tracks={**rules.tracks, name: track}, options={**rules.options, key: option}
    )
