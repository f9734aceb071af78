"""The answer to an edit, and the remarks on one that a sheet or the builder also shows."""

from collections.abc import Sequence

from attrs import evolve

from bot.cards import routes
from bot.cards.card import (
    FIELD_SIZE,
    MENU_SIZE,
    ROWS,
    Button,
    Card,
    Choice,
    Embed,
    Field,
    Menu,
    Row,
    fields,
)
from bot.cards.notices import notice
from bot.cards.text import escape, escape_message, signed, size, some
from bot.formats.names import tag
from bot.message import Message
from bot.play.character.remarks import Doubt, Edited, Remarks
from bot.play.context import Notice

_KINDS = {"weapon": "Weapon", "armour": "Armour", "shield": "Shield", "item": "Just an item"}
_MORE = len(", and 1000 more")
_REMOVED_FIELDS = 2  # what is lost gets the most room


def _listed(heading: str, changes: Sequence[Message]) -> list[Field]:
    """As many of the changes as fit, and a count of the rest."""
    texts, found = [escape_message(each) for each in changes], list[Field]()
    for left in reversed(range(_REMOVED_FIELDS if heading == "Removed" else 1)):
        count, room = 0, FIELD_SIZE - _MORE
        while count < len(texts) and (room := room - size(texts[count]) - 2) >= 0:
            count += 1
        count = max(count, 1)
        if texts:
            value = some(texts[:count] if left else texts, count)
            found.append(Field(f"{heading}, more" if found else heading, value))
        texts = texts[count:]
    return found


def remark_fields(remarks: Remarks) -> list[Field]:
    found = [field for each in remarks.listed.items() for field in _listed(*each)]
    found += fields("How its numbers count", map(escape_message, remarks.numbers))[:2]
    if unskilled := remarks.unskilled:
        weapons = some([escape(name) for name in unskilled.weapons], 4)
        way = "Pick one below, or add" if unskilled.skills else "Add"
        told = f"{weapons} will roll at {escape(unskilled.level)}, for want of a skill."
        wanted = some([escape(name) for name in unskilled.wanted], 4)
        found.insert(0, Field("No skill", f"{told} {way} {wanted} with `/character set`."))
    return found


def skill_menus(remarks: Remarks, room: int) -> list[Menu]:
    """A menu of the sheet's weapon skills for each weapon that lacks one, in `room` rows."""
    if (unskilled := remarks.unskilled) is None or not unskilled.skills:
        return []
    menus, who = [], unskilled.character
    for weapon in unskilled.weapons[:room]:
        choices = (
            Choice(
                f"{skill.label} {signed(skill.value)}",
                routes.bind_skill(character=who, weapon=tag(weapon), skill=tag(skill.label)),
            )
            for skill in unskilled.skills[:MENU_SIZE]
        )
        menus.append(Menu(f"Skill for {weapon}", choices))
    return menus


def told(remarks: Remarks) -> Card | None:
    """The line for the whole table, which follows the private answer."""
    return notice(Notice(remarks.told)) if remarks.told else None


def _kind_buttons(doubt: Doubt) -> Row:
    def to(kind: str) -> str:
        who, name = doubt.character, tag(doubt.name)
        return routes.settle_kind(character=who, was=doubt.kind, name=name, to=kind)

    kinds = (kind for kind in _KINDS if kind != doubt.kind or kind == "item")
    return tuple(Button(_KINDS[kind], to(kind)) for kind in kinds)


def edited(result: Edited) -> Card:
    found, menus = tuple(remark_fields(result.remarks)), skill_menus(result.remarks, ROWS - 1)
    if result.apart:
        aside = Card(Embed(fields=found), menus, private=True) if found else None
        return evolve(notice(result.notice), aside=aside)
    text, rows = escape_message(result.notice.message), list[Row](menus)
    if doubt := result.doubt:
        guessed = "" if doubt.kind == "item" else "That kind is a guess. "
        text += f"\n{guessed}It isn't in the lists, so what is it?"
        rows.insert(0, _kind_buttons(doubt))
    embed = Embed(description=text, fields=found)
    return Card(embed, rows, private=result.notice.private, aside=told(result.remarks))
