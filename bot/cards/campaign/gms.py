"""A campaign's GMs by name. In an embed, a mention may show as a raw id."""

from collections.abc import Mapping, Sequence

from bot.cards.card import Field
from bot.cards.text import counted, escape, some

_NO_GM = "None. Someone with Manage Server can appoint one with `/campaign gm`."
_NAMED = 14  # of Discord's longest names, escaped, fit a field beside the counts


def gms_field(gms: Sequence[int], display_names: Mapping[int, str]) -> Field:
    """The GMs' names, and a count of those whose names aren't known yet."""
    names = [escape(name) for gm in gms if (name := display_names.get(gm))]
    parts = [some(names, _NAMED)] if names else []
    if unknown := len(gms) - len(names):
        parts.append(f"{counted(unknown, 'GM')} whom I can name once they next play")
    return Field("GMs", ", and ".join(parts) or _NO_GM)
