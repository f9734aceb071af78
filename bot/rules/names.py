"""When two spellings are the same name."""

import re
import unicodedata
from functools import lru_cache

_BRITISH = {
    "armor": "armour",
    "ax": "axe",
    "battleax": "battleaxe",
    "color": "colour",
    "defense": "defence",
    "focused": "focussed",
    "gray": "grey",
    "greatax": "greataxe",
    "honor": "honour",
    "odor": "odour",
    "offense": "offence",
    "poleax": "poleaxe",
    "traveler": "traveller",
}
# These letters carry their accent in the glyph, so decomposing doesn't remove it.
_PLAIN = str.maketrans('øłđħıё‘’‚‛ʼ`´“”„«»"', "oldhiе'''''''''''''")
# In other scripts a combining mark makes a different letter, so it stays.
_ACCENTS = re.compile(r"(?<=[a-zα-ωе])[\u0300-\u036f]+")
_UNSEEN = ("Zs", "Zl", "Zp", "Pd", "Cc", "Cf", "Cs")  # spaces, dashes and what can't be printed
_WORD = re.compile(r"[a-z]+")


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The name without its case, accents, quote style, spacing or American spelling.

    The database indexes sheets by this, so a change here needs a migration.
    """
    text = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN)).casefold()
    text = _ACCENTS.sub("", text).translate(_PLAIN)
    text = _WORD.sub(lambda word: _BRITISH.get(word[0], word[0]), text)
    return "".join(c for c in text if unicodedata.category(c) not in _UNSEEN)
