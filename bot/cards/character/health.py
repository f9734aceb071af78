"""A character's health: the tracks on a sheet, and one measure of it for a list."""

from collections.abc import Iterator, Sequence

from bot.cards.card import Field, fields
from bot.cards.parts import tracks
from bot.cards.text import counted, escape, some
from bot.rules.engine.health import TrackView, wound_words
from bot.rules.model.ruleset import Ruleset

_PAD = "\u00a0"  # plain spaces would be closed up
_NAME_WIDTH = 16  # that leaves room on a phone for the boxes, beside a portrait


def _levels(rules: Ruleset, view: TrackView) -> Iterator[str]:
    """A line for each level. Its name is padded in a code span, so that the boxes line up."""
    drawn, names = tracks.boxes(rules, view), list(view.track.levels)
    width = max(map(len, names))
    # A code span can't escape Markdown.
    in_spans = width <= _NAME_WIDTH and all(escape(name) == name for name in names)
    for name, cells in zip(names, drawn.strip("`").split(), strict=True):
        boxes = f"`{cells}`" if drawn.startswith("`") else cells
        yield f"`{name.ljust(width, _PAD)}` {boxes}" if in_spans else f"{boxes} {escape(name)}"


def _track(rules: Ruleset, view: TrackView, *more: str) -> list[Field]:
    lines, title = tracks.lines(rules, view), tracks.title(view.name)
    if not rules.table.plain_cards:
        lines[:1] = _levels(rules, view)
    return fields(title[0].upper() + title[1:], [*lines, *more])


def track_fields(rules: Ruleset, views: Sequence[TrackView]) -> list[Field]:
    """Each marked track, level by level. A clear one is drawn only if it is their only one."""
    if not (drawn := [view for view in views if view.wounds or len(views) == 1]):
        return [Field("Tracks", f"All clear: {some([escape(view.name) for view in views])}")]
    clear = len(views) - len(drawn)
    rest = [f"The other {'tracks are' if clear > 1 else 'track is'} clear."] if clear else []
    found = [field for view in drawn[:-1] for field in _track(rules, view)]
    return found + _track(rules, drawn[-1], *rest)


def _severity(view: TrackView) -> tuple[bool, int, int]:
    worst = view.worst or ""
    return view.out, view.track.levels[worst].least, view.track.rank(worst)


def worst_wound(rules: Ruleset, views: Sequence[TrackView]) -> str:
    """The worst bodily wound, as in `Major wound, 2 levels from out`. Blank if there is none."""
    hurt = (view for view in views if view.wounds and view.track.kind == "body")
    if (view := max(hurt, key=_severity, default=None)) is None or view.worst is None:
        return ""
    words = f"**{escape(wound_words(rules, view.name, view.worst))}**"
    steps = view.track.rank(view.ends_at) - view.track.rank(view.worst) if view.ends_at else 0
    return f"{words}, {counted(steps, 'level')} from out" if steps > 0 and not view.out else words


def other_marks(rules: Ruleset, views: Sequence[TrackView]) -> list[str]:
    """The worst mark on each track that isn't bodily, such as drained magic."""
    return tracks.wounds_in_brief(rules, (view for view in views if view.track.kind != "body"))
