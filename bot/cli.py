"""The `fudgebot` command: its subcommands, its exit statuses and how it is stopped."""

import argparse
import asyncio
import signal
import sys
from collections.abc import Awaitable, Sequence
from contextlib import suppress

from bot import practice, run, settings
from bot.formats import rulesets
from bot.formats.words import Refusal

UNREACHABLE = 75  # EX_TEMPFAIL: worth starting again
MISCONFIGURED = 78  # EX_CONFIG: not until someone has put it right


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        options.command(options)
    except Refusal as refusal:
        print(f"fudgebot: {refusal}", file=sys.stderr)
        return UNREACHABLE if isinstance(refusal, run.Unreachable) else MISCONFIGURED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fudgebot",
        description="A Discord bot for playing the Fudge role-playing game.",
        epilog="With no command, it is `run` if a token is set, and otherwise `practice`.",
    )
    parser.set_defaults(command=_choose)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    running = commands.add_parser(
        "run",
        help="connect to Discord",
        description="Connects to Discord and logs the invite link. Reads DISCORD_TOKEN or "
        "DISCORD_TOKEN_FILE, and FUDGEBOT_DATA, from the environment or a .env file.",
    )
    running.set_defaults(command=_run)

    practising = commands.add_parser(
        "practice",
        help="play in your browser, with no Discord account",
        description="Opens a fight on a simulated Discord on this machine. Nothing is kept.",
    )
    practising.add_argument(
        "--port", type=_port, default=0, metavar="N", help="the page's port (default: a free one)"
    )
    practising.add_argument("--no-browser", action="store_true", help="only print the address")
    practising.add_argument(
        "--ruleset",
        choices=rulesets.names(),
        default=rulesets.DEFAULT,
        help="the rules to play by (default: %(default)s)",
    )
    practising.set_defaults(command=_practise)
    return parser


def _port(typed: str) -> int:
    if not (typed.isdecimal() and int(typed) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {typed!r}")
    return int(typed)


def _choose(_: argparse.Namespace) -> None:
    found = settings.read()
    if found.token is None:
        print("No DISCORD_TOKEN is set, so this is `fudgebot practice`.", flush=True)
        _until_stopped(practice.serve())
    else:
        print(f"There is a token in {found.token_from}, so this is `fudgebot run`.", flush=True)
        _until_stopped(run.serve(found))


def _run(_: argparse.Namespace) -> None:
    _until_stopped(run.serve(settings.read()))


def _practise(options: argparse.Namespace) -> None:
    _until_stopped(practice.serve(options.ruleset, options.port, browser=not options.no_browser))


def _until_stopped(work: Awaitable[None]) -> None:
    """SIGTERM or Ctrl+C cancels the work, once: a second signal must not cut its closing short."""

    async def watch() -> None:
        task = asyncio.ensure_future(work)
        # Windows has no such handlers, and there asyncio itself cancels on Ctrl+C.
        with suppress(NotImplementedError):
            for stop in (signal.SIGTERM, signal.SIGINT):
                task.get_loop().add_signal_handler(stop, lambda: task.cancelling() or task.cancel())
        await task

    with suppress(asyncio.CancelledError, KeyboardInterrupt):
        asyncio.run(watch())
