"""`/history` and the recap."""

from collections import Counter

from attrs import frozen

from bot.message import say
from bot.play.context import GameContext
from bot.store.journal import Highlight

PAGE = 15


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
    gm = game.is_gm
    entries = await game.journal.page(
        game.caller.channel, public=not gm, skip=page * PAGE, size=PAGE + 1
    )
    lines = (
        HistoryLine(
            e.at, e.summary if gm else e.public_summary or "", e.undone, not e.public_summary
        )
        for e in entries[:PAGE]
    )
    return History(tuple(lines), page, len(entries) > PAGE)


async def recap(game: GameContext) -> Recap:
    """What the whole table has seen since a GM's last recap. A player's starts no new one."""
    campaign, highlights = game.campaign, await game.journal.highlights_since("recap")
    wounds: dict[str, Counter[str]] = {}
    awards: dict[str, Counter[str]] = {}
    for each in highlights:
        if each.kind == "wound":
            wounds.setdefault(each.subject, Counter())[each.detail] += 1
        elif each.kind == "award":
            awards.setdefault(each.subject, Counter())[each.detail] += each.value
    rolls = sorted(
        (each for each in highlights if each.kind == "roll"), key=lambda each: each.value
    )
    fights = [each for each in highlights if each.kind == "fight"]
    if game.is_gm:
        await game.record("recap", say("{gm} gave a recap", gm=game.caller.name), kind="note")
    best = rolls[-1] if rolls else None
    worst = rolls[0] if len(rolls) > 1 else None
    return Recap(campaign.name, tuple(fights), wounds, best, worst, awards)
