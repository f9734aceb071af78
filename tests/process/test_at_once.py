"""Actions that arrive together come out as if done in turn, once."""

import asyncio
import signal

from tests.process import fight, payloads, saved
from tests.process.fight import ANN, GM
from tests.process.standin import COMPONENT

SECOND_GM = 14  # one user alone would pass the limit on pace


async def test_fifty_actions_on_one_character(discord, start, data):
    async with start("run"):
        await fight.seat(discord)
        naming = payloads.command_with_member("campaign gm", "member", SECOND_GM)
        assert (await discord.slash_with(GM, naming)).card
        awards = [await discord.type(by, "award", xp=1) for by in (GM, SECOND_GM) * 25]
        await discord.until(lambda: all(each.card for each in awards))
    assert saved.xp(data) == 50
    steps = saved.rows(data, "SELECT before, after FROM change WHERE part = 'xp' ORDER BY entry_id")
    assert [(int(before or 0), int(after)) for before, after in steps] == [
        (had, had + 1) for had in range(50)
    ]


async def test_a_repeated_interaction_is_applied_once(discord, start, data):
    async with start("run") as bot:
        await fight.seat(discord)
        award = await discord.type(GM, "award", xp=1)
        await discord.repeat(award)
        await discord.until(lambda: award.card)
        await discord.repeat(award)
        await discord.slash(GM, "award", xp=10)
        assert sum(award.payload["id"] in path for _, path in discord.requests) == 1

        # This one is saved, but the bot dies before Discord has the answer.
        discord.held["/callback"] = asyncio.Event()
        unanswered = await discord.type(GM, "award", xp=100)
        await discord.until_answering(unanswered)
        await bot.stop(signal.SIGKILL)

    await discord.until(lambda: not discord.connected)
    discord.held.clear()
    async with start("run") as bot:
        await discord.repeat(award)
        await discord.repeat(unanswered)
        await discord.until(lambda: unanswered.answered)
        assert await bot.stop() == 0
    assert "+1 XP" in award.card["description"]
    assert "done already" in unanswered.message["content"]
    assert saved.xp(data) == 111


def refused(exchange):
    """After a slow start, the refusal is a follow-up."""
    messages = filter(None, (exchange.message, *exchange.followups))
    return any(each["content"].startswith("⚠") for each in messages)


async def test_a_double_tap_counts_once(discord, start, data):
    async def double_tap(by, label):
        first = await discord.press(by, label)
        again = first.payload
        second = await discord.send(COMPONENT, again["data"], by=by, message=again["message"])
        await discord.until(lambda: first.card and refused(second))

    async with start("run"):
        await fight.seat(discord)
        await double_tap(GM, "Next")
        assert saved.rows(data, "SELECT count(*) FROM entry WHERE verb = 'next'") == [(1,)]

        for _ in range(2):
            await discord.slash(ANN, "attack", target="Pirate", dice="+1 0 +1")
        await double_tap(GM, "Undo")
    assert len(saved.sheet(data, "Pirate")["wounds"]) == 1
