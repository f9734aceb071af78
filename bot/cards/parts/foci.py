"""Words for how much of a focus a caster controls, and from how far."""

from bot.cards.text import escape
from bot.rules.engine.events import Control


def _reach(control: Control) -> str:
    if control.reach is None:
        return ""
    return f"as far as {control.reach} away" if control.reach else "by touch"


def extent(control: Control) -> str:
    """As in `A cartload of Stone, as far as 10 away`."""
    what = f"{control.amount} of {control.focus}" if control.amount else control.focus
    return ", ".join(filter(None, [escape(what[0].upper() + what[1:]), _reach(control)]))
