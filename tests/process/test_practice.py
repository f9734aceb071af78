"""The practice table: its sample fights, its process and its page."""

import re
from urllib.parse import urlsplit

import aiohttp
import pytest

from bot.formats import rulesets
from bot.host.practice import practice_server
from tests.process.browser import CHROMIUM, practice_table


@pytest.mark.parametrize("ruleset", rulesets.names())
async def test_the_first_viewer_has_the_turn_and_a_foe_to_attack(ruleset):
    rules = rulesets.load(ruleset)
    hero, foe = next(iter(rules.templates)), f"{next(iter(rules.bestiary))} 1"
    if ruleset == "common-realm":
        hero, foe = "Ochodan", "Bandit"
    async with practice_server(ruleset) as table:
        first = next(iter(table.members.values()))
        *_, welcome, tracker = table.channel.history(viewer=first)
        assert f"You are {first.name}" in welcome.content
        assert "Round 1" in tracker.embeds[0].title
        assert re.search(f"▶.*{hero}", tracker.embeds[0].description)

        card = (await first.slash(table.channel, "attack", target=foe)).response.embeds[0]
        assert hero in card.title
        assert "Relative degree" in [field.name for field in card.fields]
        assert not table.env.errors


@pytest.mark.parametrize(
    ("ruleset", "caster", "spell", "foe"),
    [
        ("common-realm", "Podrak", "Fire", "Bandit"),
        ("wythmende", "Battle Mage", "Ember Dart", "Goblin 1"),
        ("wilderlands", "Magic-User", "Witch Dart", "{foe} 1"),
    ],
)
async def test_bob_plays_a_caster(ruleset, caster, spell, foe):
    target = foe.format(foe=next(iter(rulesets.load(ruleset).bestiary)))
    async with practice_server(ruleset) as table:
        cast = await table.members["Bob"].slash(
            table.channel, "cast", character=caster, spell=spell, target=target
        )
        assert re.match(f"{caster} .*{spell}", cast.response.embeds[0].title)


async def test_leena_holds_the_infused_arrow():
    async with practice_server() as table:
        shot = await table.members["Bob"].slash(
            table.channel, "attack", target="Mage", infusion="Arrow", dice="0 0 0 -2 +1"
        )
        fields = [field for embed in shot.response.embeds for field in embed.fields]
    # Bow +1 against Speed 0; then the stored Honour +2 and dice +2 against Control +1 and dice -2.
    degrees = [field.value for field in fields if field.name == "Relative degree"]
    assert [re.search(r"[+-]\d+", degree)[0] for degree in degrees] == ["+1", "+5"]


async def test_with_no_token_it_opens_a_table_and_leaves_nothing_behind(discord, start, tmp_path):
    async with start(DISCORD_TOKEN=None, BROWSER="echo opened %s") as bot:
        await bot.says("No DISCORD_TOKEN is set, so this is `fudgebot practice`")
        address = (await bot.says(r"table is at (\S+)"))[1]
        await bot.says(f"opened {re.escape(address)}")
        assert urlsplit(address).hostname == "127.0.0.1"
        async with aiohttp.request("GET", address) as page:
            assert page.status == 200
        assert list(tmp_path.glob("fudgebot-practice-*/fudgebot.db"))
        assert await bot.stop() == 0
    assert len(bot.lines) == 4
    assert not list(tmp_path.iterdir())
    assert not discord.requests


async def test_a_port_that_is_taken(discord, start):
    async with start("practice", "--no-browser", "--port", str(discord.port)) as bot:
        assert await bot.ends() == 78
    assert bot.lines == [
        f"fudgebot: Port {discord.port} is taken or not allowed. Pick another, or leave --port out."
    ]


@pytest.mark.skipif(not CHROMIUM, reason="Chromium isn't installed, so the browser test can't run")
async def test_a_newcomer_attacks_in_two_taps_and_plays_on(tmp_path):
    async with practice_table(tmp_path) as table:
        assert await table.viewer() == "Ann"
        await table.tap("Attack")
        await table.tap(re.compile("^Bandit"))
        assert re.search(r"(?s)Ochodan \w+ Bandit.*Relative degree", (await table.texts())[-1])

        await table.tap("Next")
        await table.view_as("Bob")
        await table.slash("attack", target="Mage", dice="+4 0 0")
        assert "Leena hits Mage" in (await table.texts())[-1]
