"""What users type stays text: it pings nobody, formats nothing and links nowhere."""

import logging
import re

import pytest

# Each kind of markup, and the pattern that finds it where it would take effect.
MARKUP = {
    "@everyone @here": r"@(everyone|here)",
    "<@&123456789012345678>": r"<@&",
    "```a``` `b`": r"`[ab]`",
    "**a** __b__ ||c|| ~~d~~": r"\*\*a\*\*|__b__|\|\|c|~~d~~",
    "[a](https://a.example) discord.gg/a": r"\]\(|https://|discord\.gg/",
    "a\u202eb{0}{x}/../c": "\u202e",
}


def formatted(answer):
    """The parts of a message in which Discord reads Markdown, less what is escaped."""
    parts = [answer.message.content]
    if embed := answer.embed:
        parts += [embed.title, embed.description]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
    return re.sub(r"\\.", " ", "\n".join(filter(None, parts)))


@pytest.mark.parametrize("typed", MARKUP)
async def test_markup_has_no_effect(server, caplog, typed):
    caplog.set_level(logging.DEBUG, "bot")
    gm, ann, quoted = server.gm, server.ann, f'"{typed}"'
    await gm("campaign start", name=typed)
    await (await ann.form("character new")).submit(
        Name=typed,
        Skills=f"{quoted} +1",
        features=f"Gifts: {quoted}",
        rest=f"Weapons: {quoted} (+1)\nItems: {quoted} x2\nNotes: {typed}",
    )
    await ann.pick("Roll a trait", "", sheet := await ann("sheet"))
    await ann("macro save", name=f"m {typed}", what=f"4dF # {typed}")
    await ann("roll", what=f"m {typed}")
    await ann("oppose", trait=typed, target=f"o {typed}", level="Good")
    await ann("character equip", item=typed)
    await gm("award", item=quoted)
    await gm("undo")
    await gm("fight start", name=typed)
    await gm("fight add", who=f"n {typed}", level="Fair")
    await gm("effect add", target=typed, name=typed, modifier=1)
    await gm.tap("Next")
    await ann("attack", target=f"n {typed}", dice="+4 -4")
    for command in ("party", "character list", "macro list", "history", "campaign show"):
        await ann(command)
    await gm("campaign recap")
    await ann.refusal("sheet", character=f"{typed} {typed}")
    await ann.refusal("roll", what=f"4dF+({typed}")
    await ann.refusal("character set", trait="Sword", level=typed)
    await ann.sheet(f"Name: Mara; Skills: Sword {typed}", refused=None)
    export = await ann("character export", character=typed)

    for answer in (*ann.seen(), *gm.seen()):
        assert not re.search(MARKUP[typed], formatted(answer)), answer.raw
        assert "\u202e" not in answer.raw
        assert not answer.message.mention_everyone
    readable = typed.replace("\u202e", "")
    assert re.sub(r"\\(.)|\u200b", lambda found: found[1] or "", sheet.title) == readable
    assert readable in await ann.offered("character use", "character")
    assert re.fullmatch(r"[\w-]+\.json", export.message.attachments[0].filename)
    assert not [r for r in caplog.records if r.name.startswith("bot") and typed in r.getMessage()]


async def test_ordinary_names_are_left_alone(table):
    for name in ("Zoë D’Arcy-O'Neil", "Dr. Vell, Jr. (retired)", "Salt & Pepper!", "宮本武蔵"):
        await (await table.ann.form("character new")).submit(Name=name)
        assert (await table.ann("sheet")).title == name
