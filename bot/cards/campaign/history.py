"""`/history` and the recap."""

from collections import Counter
from collections.abc import Iterator, Mapping

from bot.cards import routes
from bot.cards.card import DESCRIPTION_SIZE, Card, Embed, Field, fields
from bot.cards.pages import page_buttons
from bot.cards.text import clip, counted, escape, signed
from bot.play.campaign.history import PAGE, History, HistoryLine, Recap

_MOST_LINES = 40  # of a recap's list that is too long for its field
_MOST_NAMES = 6  # that share a line


def history(result: History) -> Card:
    def line(each: HistoryLine) -> str:
        summary = clip(escape(each.summary), DESCRIPTION_SIZE // PAGE - 50)
        summary = f"~~{summary}~~ (undone)" if each.undone else summary
        return f"<t:{each.at}:t> {summary}" + (" (secret)" if each.secret else "")

    lines = "\n".join(map(line, result.lines)) or "Nothing has happened in this channel."
    buttons = page_buttons(result.page, result.page + 1 + result.more, routes.history_page)
    return Card(Embed("History, newest first", lines), (buttons,), private=True)


def _tally(what: str, count: int) -> str:
    if what == "Fudge points" and abs(count) == 1:
        return f"{count} Fudge point"
    if what in ("XP", "Fudge points"):
        return f"{count:,} {what}"
    return escape(what) + (f" ×{count:,}" if count != 1 else "")


def _tallies(tallies: Mapping[str, Counter[str]], *, grouped: bool = False) -> Iterator[str]:
    """A line for each character, or if `grouped` for each set of them who got the same."""
    alike: dict[str, list[str]] = {}
    for name, tally in tallies.items():
        if got := ", ".join(_tally(what, n) for what, n in tally.items() if n):
            alike.setdefault(got, []).append(escape(name))
    size = _MOST_NAMES if grouped else 1
    for got, names in alike.items():
        for group in (names[at : at + size] for at in range(0, len(names), size)):
            yield f"**{', '.join(group)}**" + (f"\nEach: {got}" if len(group) > 1 else f": {got}")


def _at_most(name: str, lines: list[str]) -> list[Field]:
    """As many of the lines as fit one field, and a count of the rest."""
    found, kept = fields(name, lines), len(lines)
    while len(found) > 1:
        kept = min(kept - 1, _MOST_LINES)
        found = fields(name, [*lines[:kept], f"… and {len(lines) - kept} more"])
    return found


def recap(result: Recap) -> Card:
    fights = [
        f"**{escape(each.subject) or 'A fight'}**"
        + (f" against {escape(each.detail)}" if each.detail else "")
        + f": {counted(each.value, 'round')}"
        for each in result.fights
    ]
    found = _at_most("Fights", fights)
    found += _at_most("Wounds", list(_tallies(result.wounds)))
    for name, roll in (("Best roll", result.best), ("Worst roll", result.worst)):
        if roll:
            text = f"**{escape(roll.subject)}**, {escape(roll.detail)}"
            found.append(Field(name, f"{text}: {signed(roll.value)} on the dice", inline=True))
    found += _at_most("Awards", list(_tallies(result.awards, grouped=True)))
    quiet = "" if found else "Nothing of note has happened since the last recap."
    return Card(Embed(f"{escape(result.campaign)}: since the last recap", quiet, tuple(found)))
