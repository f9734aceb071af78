"""`/history` and `/campaign recap`, both read from the journal."""

from collections import Counter

from attrs import frozen

from bot.message import say
from bot.play.context import GameContext
from bot.rules.engine import health
from bot.rules.model.ruleset import Ruleset
from bot.store.journal import Highlight

PAGE = 15  # entries


@frozen
class HistoryLine:
    at: int
    summary: str
    undone: bool
    secret: bool


@frozen
class History:
    lines: tuple[HistoryLine, ...]  # newest first
    page: int
    more: bool


@frozen
class Recap:
    campaign: str
    fights: tuple[Highlight, ...]
    wounds: dict[str, Counter[str]]  # for each character, how many of each
    best: Highlight | None
    worst: Highlight | None
    awards: dict[str, Counter[str]]


async def history(game: GameContext, page: int = 0) -> History:
    gm, channel = game.is_gm, game.caller.channel
    entries = await game.journal.page(channel, public=not gm, skip=page * PAGE, size=PAGE + 1)
    lines = []
    for entry in entries[:PAGE]:
        summary = entry.summary if gm else entry.public_summary or ""
        lines.append(HistoryLine(entry.at, summary, entry.undone, not entry.public_summary))
    return History(tuple(lines), page, len(entries) > PAGE)


def _wound_words(rules: Ruleset) -> dict[str, str]:
    """How a player would say each box, by the track and level that a highlight holds."""
    boxes = ((name, level) for name, track in rules.tracks.items() for level in track.levels)
    return {f"{name} {level}": health.wound_words(rules, name, level) for name, level in boxes}


async def recap(game: GameContext) -> Recap:
    """Sums up the public highlights since a GM's last recap. A player's doesn't reset them."""
    campaign, highlights = game.require_campaign(), await game.journal.highlights_since("recap")
    wounds: dict[str, Counter[str]] = {}
    awards: dict[str, Counter[str]] = {}
    words = _wound_words(game.rules_or_stock)
    for each in highlights:
        if each.kind == "wound":
            wounds.setdefault(each.subject, Counter())[words.get(each.detail, each.detail)] += 1
        elif each.kind == "award":
            awards.setdefault(each.subject, Counter())[each.detail] += each.value
    rolls = sorted((each for each in highlights if each.kind == "roll"), key=lambda r: r.value)
    fights = tuple(each for each in highlights if each.kind == "fight")
    if game.is_gm:
        await game.record("recap", say("{gm} gave a recap", gm=game.caller.name), kind="note")
    best = rolls[-1] if rolls else None
    worst = rolls[0] if len(rolls) > 1 else None
    return Recap(campaign.name, fights, wounds, best, worst, awards)
