"""Refused text is kept for a day, so that a button can reopen it in a form."""

from typing import TypeVar

from attrs import frozen

from bot.errors import Refusal
from bot.message import Words
from bot.play.context import Table
from bot.store.records import from_body, to_body

T = TypeVar("T")

_SECONDS = 24 * 60 * 60


@frozen
class Rejected:
    """A refusal that has kept what was typed."""

    words: Words
    draft: int
    can_reopen: bool = True
    can_insist: bool = False


async def keep(table: Table, typed: object) -> int:
    return await table.guild.keep_draft(
        table.caller.user, to_body(typed), table.caller.now, _SECONDS
    )


async def reopen(table: Table, draft: int, cls: type[T]) -> T:
    body = await table.guild.draft(draft, table.caller.user, table.caller.now)
    if body is None:
        raise Refusal("That draft has expired, as each does after a day. Run the command again.")
    return from_body(body, cls)
