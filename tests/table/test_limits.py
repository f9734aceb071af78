"""At each limit everything displays, and past it comes a refusal that names it.

The simulator rejects a message that Discord would, so an answer that arrives has fitted.
"""

import json

from bot.formats import rulesets
from tests.table.server import serving


def long_name(number):
    return f"{number:03}th".ljust(60, "_")


async def upload(member, refused=False, **sheet):
    data = json.dumps({"name": "Mara"} | sheet).encode()
    return await member("character import", refused, file=("mara.json", data), replace=True)


async def every_page(member, card):
    pages = [card]
    while "More" in pages[-1].buttons:
        pages.append(await member.tap("More", pages[-1]))
    return "\n".join(page.text for page in pages)


async def test_dice(server):
    for most, too_many, limit in (
        ("4dF # " + "*" * 494, "4dF # " + "*" * 495, "500"),
        ("1000dF", "1001dF", "1,000"),
        ("50#20d6", "50#21d6", "1,000"),
        ("(" * 20 + "4dF" + ")" * 20, "(" * 21 + "4dF" + ")" * 21, "20"),
        ("50#4dF # " + "_" * 490, "51#4dF", "50"),
    ):
        await server.ann("roll", what=most)
        assert limit in await server.ann.refusal("roll", what=too_many)


async def test_a_sheet(table):
    skills = {long_name(n): 1 for n in range(301)}
    for part, most, too_much, limit in (
        ("name", "*" * 60, "*" * 61, "60"),
        ("notes", "*" * 2000, "*" * 2001, "2,000"),
        ("skills", dict(list(skills.items())[:300]), skills, "300"),
        ("items", dict(list(skills.items())[:200]), dict(list(skills.items())[:201]), "200"),
        ("skills", {"Bow": -20, "Sword": 20}, {"Sword": 21}, "20"),
        ("scale", -100, -101, "100"),
    ):
        shown = await every_page(table.ann, await upload(table.ann, **{part: most}))
        assert all(name in shown for name in (most if isinstance(most, dict) else ()))
        assert limit in (await upload(table.ann, True, **{part: too_much})).text
    await table.ann("character add", item="Doom (+100)", kind="weapon")
    for command, options, limit in (
        ("character add", {"item": "Worse (+101)"}, "100"),
        ("character add", {"item": "x" * 61}, "60"),
        ("character set", {"trait": "Sword", "level": "-21"}, "20"),
        ("character set", {"trait": "Notes", "level": "x" * 2001}, "2,000"),
        ("macro save", {"name": "x" * 61, "what": "4dF"}, "60"),
    ):
        assert limit in await table.ann.refusal(command, **options)


async def test_every_gift_and_fault_and_sixty_skills(table):
    rules, ann = rulesets.load(), table.ann
    skills = dict.fromkeys([*rules.skills, *map(long_name, range(60))][:60], 1)
    await upload(ann, skills=skills, gifts=list(rules.gifts), faults=list(rules.faults))
    shown = await every_page(ann, card := await ann("sheet"))
    assert all(name in shown for name in (*skills, *rules.gifts, *rules.faults))
    card, offered = ann.now(card), []
    for _ in range(3):
        offered += card.choices("Roll a trait")
        card = await ann.pick("Roll a trait", "More…", card)
    assert {f"{name} +1" for name in skills} <= set(offered)


async def test_an_upload(table):
    text = b"Name: Mara\n".ljust(256 * 1024, b" ")
    await table.ann("character import", file=("mara.txt", text))
    assert "256" in await table.ann.refusal("character import", file=("mara.txt", text + b" "))
    nested = b'{"name": "Deep", "notes": ' + b"[" * 33 + b"]" * 33 + b"}"
    assert "32" in await table.ann.refusal("character import", file=("deep.json", nested))


async def test_a_fight_and_a_campaign(table):
    gm, stem = table.gm, "_" * 55
    await gm("fight start")
    await gm("fight add", who=stem, level="Fair", count=100)
    assert "100" in await gm.refusal("fight add", who="One more", level="Fair")
    targets = [f"{stem} {n}" for n in range(1, 27)]
    await gm("damage", target=",".join(targets[:25]), amount=5)
    await gm("award", character=",".join(targets[:25]), xp=1, item="*" * 60)
    assert "25" in await gm.refusal("damage", target=",".join(targets), amount=5)
    for n in range(20):
        await gm("effect add", target=targets[0], name=long_name(n), modifier=1)
    assert "20" in await gm.refusal("effect add", target=targets[0], name="Last")
    assert long_name(19) in await every_page(gm, await gm("sheet", character=targets[0]))

    for who in ("Rat", "Bat", "Cat", "Gnat"):
        there = gm.at(table.guild.create_text_channel(who.lower()))
        await there("fight start")
        await there("fight add", who=who, level="Fair", count=100)
    assert "500" in (await table.ann.sheet("Name: Mara", refused=True)).text
    assert "Gnat 100" in await every_page(gm, await gm("character list"))


async def test_a_server(server):
    for n in range(25):
        await server.gm("campaign start", name=long_name(n))
    assert "25" in await server.gm.refusal("campaign start", name="One more")
    assert (await server.gm("campaign show")).fields("Other campaigns here")


async def test_the_rate(tmp_path, failures):
    async with serving(tmp_path, failures, rate_limit=True) as server:
        for _ in range(30):
            await server.ann("roll")
        assert "30 actions in 10 seconds" in await server.ann.refusal("roll")
        assert await server.ann.offered("campaign start", "ruleset", "fud") == ["fudge"]
        await server.bob("roll")
