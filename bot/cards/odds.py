"""Exact odds, with a small bar chart."""

from collections.abc import Iterable
from fractions import Fraction

from bot.cards.card import Card, Embed, Field, fields
from bot.cards.parts import sums, tracks
from bot.cards.parts.chances import percent
from bot.cards.text import clip, escape, escape_message, signed
from bot.play.odds import AttackOdds, RollOdds
from bot.rules.combat.odds import at_least
from bot.rules.model.ruleset import Ruleset

_BAR = 10
_ROWS = 9


def _chart(rules: Ruleset, rows: Iterable[tuple[str, Fraction]]) -> list[str]:
    lines = []
    for label, chance in rows:
        if rules.table.plain_cards:
            lines.append(f"{label}: {percent(chance)}")
        else:
            filled = max(round(chance * _BAR), 1) if chance else 0
            lines.append(f"`{'█' * filled}{'░' * (_BAR - filled)} {percent(chance):>6}` {label}")
    return lines


def _of_roll(result: RollOdds) -> tuple[str, list[Field]]:
    rules, totals = result.rules, sorted(result.results)

    def shown(total: int) -> str:
        if result.ladder:
            return sums.level(rules, total)
        return signed(total) if totals[0] < 0 else str(total)

    near = sorted(sorted(totals, key=lambda total: abs(total - result.difficulty))[:_ROWS])
    rows = ((shown(total), at_least(result.results, total)) for total in reversed(near))
    return f"of {shown(result.difficulty)} or better", fields("At least", _chart(rules, rows))


def _of_attack(result: AttackOdds) -> tuple[str, list[Field]]:
    if (wounds := result.wounds) is None:
        return "to take effect", []
    rows = [("Struck back", result.struck_back), ("Miss", 1 - result.chance - result.struck_back)]
    rows += [(escape(box) if box else "No wound", chance) for box, chance in wounds.boxes.items()]
    rows.append(("Beyond the track", wounds.beyond))
    chart = _chart(result.rules, (row for row in rows if row[1]))
    return "to hit", fields(f"The mark on their {tracks.title(wounds.track)}", chart)


def odds(result: RollOdds | AttackOdds) -> Card:
    of, chart = _of_roll(result) if isinstance(result, RollOdds) else _of_attack(result)
    rounded = 0 < result.chance < 1 and percent(result.chance) in ("0.0%", "100.0%")
    caveat = ", though not exactly" if rounded else ""
    chance = Field("Chance", f"{percent(result.chance)} {of}{caveat}")
    title = f"Odds: {clip(escape_message(result.subject), 200)}"
    return Card(Embed(title, fields=(chance, *chart)), private=True)
