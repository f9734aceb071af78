"""`fudgebot practice`: the real cogs on a simulated Discord, with a fight ready to play."""

import tempfile
import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import Factory, frozen

from bot.client import create_bot
from bot.errors import Refusal
from bot.formats import rulesets
from bot.formats.strict import structure

if TYPE_CHECKING:
    from simcord import ChannelHandle, Env, InteractionResult, MemberActor

_PATIENCE = 60  # seconds for one command, since a slow machine is no fault


@frozen(kw_only=True)
class Step:
    """Something that a member types: a slash command with its options, or a line of chat."""

    by: str
    types: str
    options: Mapping[str, object] = Factory(dict)


@frozen(kw_only=True)
class Script:
    """A file of `ruledata/practice`. Its text may name a `{blank}` that `_blanks` fills."""

    members: tuple[str, ...]  # the page opens as the first
    channel: str
    topic: str
    backstage: tuple[Step, ...]  # typed in another channel, so that the table starts tidy
    table: tuple[Step, ...]


@frozen
class Table:
    """A simulated server, seated."""

    env: "Env"
    channel: "ChannelHandle"
    members: Mapping[str, "MemberActor"]


async def serve(ruleset: str = rulesets.DEFAULT, port: int = 0, *, browser: bool = True) -> None:
    """Shows the table on a loopback page, until cancelled or ended from that page."""
    if find_spec("simcord") is None:
        raise Refusal(
            "The practice table needs the `practice` extra. Install fudgebot again with it "
            '(in a clone, pip install ".[practice]"), or set DISCORD_TOKEN to play on Discord.'
        )
    from simcord import SetupError

    async with seated(ruleset) as table, AsyncExitStack() as stack:
        viewers = list(table.members.values())
        page = table.env.preview(table.channel, viewers=viewers, layout="channel", port=port)
        try:
            await stack.enter_async_context(page)
        except SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise Refusal("{why}", why=str(error)) from None
            raise Refusal(
                "Port {port} is taken or not allowed. Pick another, or leave --port out.", port=port
            ) from None
        print(f"The practice table is at {page.url}")
        print("It is on this machine only, and nothing is kept. Ctrl+C ends it.", flush=True)
        if browser:
            # Some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
        await page.wait_closed()


@asynccontextmanager
async def seated(ruleset: str = rulesets.DEFAULT) -> AsyncIterator[Table]:
    """The ruleset's sample table.

    The simulator's ids repeat and its clock stands still, so the data must be fresh each time,
    and a rate limit would never lift.
    """
    import simcord

    folder = files("ruledata") / "practice"
    file = own if (own := folder / f"{ruleset}.toml").is_file() else folder / "stock.toml"
    script = structure(tomllib.loads(file.read_text(encoding="utf-8")), Script)
    with tempfile.TemporaryDirectory(prefix="fudgebot-practice-") as data_dir:
        bot = create_bot(Path(data_dir), rate_limit=False)
        try:
            async with simcord.run(bot, settle_timeout=_PATIENCE, check_errors=False) as env:
                yield await _seat(env, script, _blanks(ruleset))
        finally:
            await bot.close()


def _blanks(name: str) -> dict[str, str]:
    """`{ruleset}`, and from 1 up its `{hero1}` with `{sheet1}`, and its `{foe1}`."""
    ruleset = rulesets.load(name)
    blanks = {"ruleset": name}
    for number, (hero, template) in enumerate(ruleset.templates.items(), start=1):
        blanks |= {f"hero{number}": hero, f"sheet{number}": template.sheet}
    return blanks | {f"foe{number}": foe for number, foe in enumerate(ruleset.bestiary, start=1)}


async def _seat(env: "Env", script: Script, blanks: Mapping[str, str]) -> Table:
    env.backend.bot_user.name = "fudgebot"
    guild = env.create_guild("Practice")
    members = {name: guild.add_member(env.create_user(name)) for name in script.members}
    backstage = guild.create_text_channel("backstage")
    table = guild.create_text_channel(script.channel, topic=script.topic)
    for channel, steps in ((backstage, script.backstage), (table, script.table)):
        for step in steps:
            await _type(members[step.by], channel, step, blanks)
    return Table(env, table, members)


async def _type(
    member: "MemberActor", channel: "ChannelHandle", step: Step, blanks: Mapping[str, str]
) -> None:
    if not step.types.startswith("/"):
        await member.send(channel, step.types.format_map(blanks))
        return
    options = {
        name: value.format_map(blanks) if isinstance(value, str) else value
        for name, value in step.options.items()
    }
    if fault := _fault(await member.slash(channel, step.types.removeprefix("/"), **options)):
        raise RuntimeError(f"The practice table's {step.types} {options} failed: {fault}")


def _fault(result: "InteractionResult") -> str | None:
    if result.response is None:
        return "no answer"
    texts = [result.response.content]
    for embed in result.response.embeds:
        texts += [embed.title or "", embed.description or ""]
    return next((text for text in texts if text.startswith("⚠")), None)
