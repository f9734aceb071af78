"""Finds the headings of a sheet, in any style, and strips the markup from its lines."""

import re

from attrs import frozen

from bot.formats.sheets.levels import DASHES, NUMBER
from bot.formats.sheets.quoting import BRACKETS, is_quoted, outside_brackets, unquote

_SKILL_KINDS = "combat|social|physical|mental|magic|magical|knowledge|general|other|professional"
_PARTS = {
    "name": "(?:character|char|pc|npc|full)(?:'s)? name|name|character",
    "attributes": "(?:primary |secondary )?attributes?|attribs?|attrs?|stats|characteristics",
    "skills": f"(?:(?:{_SKILL_KINDS}) )?skills|skill",
    "traits": "traits?|abilities|attributes (?:and|&) skills",
    "gifts": "gifts?|advantages|(?:supernormal )?powers",
    "faults": "faults?|flaws?|disadvantages",
    "weapons": "weapons?",
    "armour": "armou?r",
    "shield": "shield",
    "items": "items?",
    "equipment": "equipment|gear|inventory|possessions",
    "scale": "(?:(?:strength|mass|size|strength/mass) )?scale",
    "casting": "casting(?: attribute)?",
    "domains": "domains?",
    "fudge_points": "fudge[ _-]?(?:points?|pts)|fps?",
    "xp": "xp|exp?|eps?|experience(?: points)?",
    "minion": "minion",
    "level": "level",
    "notes": "notes?",
    # These head something that a sheet here doesn't hold, so what is under them goes unread.
    "aside": "description|background|backstory|history|appearance|personality|biography|bio|story"
    "|quotes?|goals?|spells|wounds|wound track|damage|gifts (?:and|&|/) faults",
    "detail": "player(?:'s)?(?: name)?|age|height|weight|race|species|gender|sex|pronouns|class"
    "|concept|occupation|campaign|gm|date|eyes|hair|mana|total",
}
NUMERIC = ("scale", "fudge_points", "xp")
SINGLE = ("name", "armour", "shield", "casting", "minion", "level", *NUMERIC)
TRAITS = ("attributes", "skills", "traits")

_ANY = "|".join(f"(?P<{part}>(?:{words})(?![^\\W_]))" for part, words in _PARTS.items())
_HEADING = re.compile(
    rf"(?P<open>[^\w\x02\\]*+_*+)(?:{_ANY})(?:\(s\))?(?P<close>(?: ?[*_~=#`\]>{DASHES}]++(?!\d))*+)"
    rf" *+(?P<remark>{BRACKETS})?[*_]*+ *+"
    r"(?P<link>(?::|=(?!=)|[\t,;]|\.{2,}+|…++)(?:[*_]++(?=\s|$))?)?",
    re.IGNORECASE,
)
_LATER = rf"(?i:(?P<gap>[;,|\t] *+|\.? ++)(?=[*_~]*+(?:{'|'.join(_PARTS.values())})[*_~]*+ ?:))"
_BULLET = re.compile(
    rf"(?:[{DASHES}*+>]|\d{{1,3}}[.)])\s++(?!\d+\s*$)|[•◦▪▸►●○‣·]\s*+|-(?=[^\W\d])"
)
_TAG = re.compile(r"(?i)\[/?(?:[biu]|list|\*|size|color|center|code|quote)(?:=[^\]]{0,20})?\]")
_EMPHASIS = re.compile(r"\*\*++|(?<!_)__(?!_)|`++|(?<![\w*])[*_](?=\w)|(?<=[\w):])[*_](?![\w*])")
_COLUMN = re.compile(
    r"(?i)name|traits?|attributes?|skills?|level|rank|rating|value|score|cost|points|modifier"
    r"|bonus|notes?|field|key|items?|count|qty|quantity|weapons?|damage"
)


@frozen
class Heading:
    part: str
    word: str
    rest: str
    link: str  # what came between the heading and the rest
    style: str


def style_of(line: str) -> str:
    """What sets a line apart as a heading: its leading marks, or capitals."""
    marks = re.match(r"[^\w\s\x02]*_*", line)
    return (marks[0] if marks else "") or ("CAPITALS" if line.isupper() else "")


def heading(line: str) -> Heading | None:
    if not (found := _HEADING.match(line)):
        return None
    part = next(part for part in _PARTS if found[part])
    rest, link = line[found.end() :].strip(), (found["link"] or "")[:1]
    close, remark = found["close"].strip(), found["remark"] or ""
    if not link and found["open"].strip() and not re.search(r"[\w\x02]", rest):
        rest = ""  # an ornament on each side
    if not link and close and (found["open"].strip() or found["close"][0] == " "):
        link = ":"
    if remark and not rest and not link and part in (*SINGLE, "weapons"):
        if part not in NUMERIC:
            return None  # Shield (+1) is a shield, or a skill
        rest, link = remark[1:-1], ":"
    if rest and not link and not (part in NUMERIC and re.match(rf"{NUMBER}(?!\w)", rest)):
        return None
    if remark and part in ("weapons", "armour", "shield", "casting", "aside", "detail"):
        return Heading(part, f"{found[part]} {remark}", rest, link, style_of(line))
    return Heading(part, found[part], rest, link, style_of(line[: found.end()]))


def later_headings(line: str) -> list[re.Match[str]]:
    """The gap before each heading that follows something else on its line."""
    return list(outside_brackets(_LATER, line)) if ":" in line else []


def unframed(line: str) -> str:
    """A sealed line without forum tags, and with a table's cells parted by plain separators."""
    line = _TAG.sub("", line).strip(" ")
    if re.fullmatch(r"[\W_]*|```\w*|sep=.", line) and "\x02" not in line:
        return ""
    if "|" in line:
        line = "\t".join(cell.strip() for cell in line.strip("|").split("|"))
    cells = [cell if cell != '""' else "" for cell in re.split(r"([,;\t])", line)]
    # A spreadsheet may quote every cell, and not only those that hold a separator.
    if all(is_quoted(cell) or not cell for cell in cells[::2]) and " " not in line:
        bare = [unquote(cell) for cell in cells]
        if len(cells) > 1 or heading(bare[0]):
            cells[::2] = (
                cell if re.search(r'[,;"]', text) else text
                for cell, text in zip(cells[::2], bare[::2], strict=True)
            )
    return "".join(cells).strip().lstrip(",;")


def column_titles(line: str) -> bool:
    """Whether the line is the top row of a table, such as `Skill, Level, Cost`."""
    cells = [cell.strip(" *_") for cell in re.split(r"[,;\t]| {2,}", line) if cell.strip()]
    return len(cells) > 1 and all(map(_COLUMN.fullmatch, cells))


def bulleted(line: str) -> bool:
    return _BULLET.match(line) is not None


def unmarked(text: str) -> str:
    """Without its bullet, heading marks, bold or italics."""
    text = re.sub(r"^#++\s*+(?!\d)", "", text.strip())
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    return _EMPHASIS.sub("", text).strip()
