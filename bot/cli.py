"""The `fudgebot` command: its subcommands, its exit statuses and how it is stopped."""

import argparse
import asyncio
import logging
import os
import signal
import sys
import threading
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from bot.errors import Refusal
from bot.formats import rulesets
from bot.host import check_command, data_commands, practice, run, settings
from bot.host.connection_errors import Temporary
from bot.store import sqlite_version
from bot.store.shards import Shards

log = logging.getLogger(__name__)

STOP_SECONDS = 4.0  # how long unfinished work may take once the bot is told to stop

UNREACHABLE = 75  # EX_TEMPFAIL: worth starting again
MISCONFIGURED = 78  # EX_CONFIG: not worth starting again until someone has put it right


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        _dispatch(options)
    except Refusal as refusal:
        print(f"fudgebot: {refusal}", file=sys.stderr)
        return UNREACHABLE if isinstance(refusal, Temporary) else MISCONFIGURED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fudgebot",
        description="A Discord bot for playing the Fudge role-playing game.",
        epilog="With no command, it is `run` if a token is set, and otherwise `practice`.",
    )
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")

    command = commands.add_parser(
        "run",
        help="connect to Discord",
        description="Connects to Discord and logs the invite link. Reads DISCORD_TOKEN or "
        "DISCORD_TOKEN_FILE, FUDGEBOT_DATA and FUDGEBOT_SHARDS from the environment or .env.",
    )
    _add_shards(command)

    command = commands.add_parser(
        "practice",
        help="play in your browser, with no Discord account",
        description="Opens a fight on a simulated Discord on this machine. Nothing is kept.",
    )
    about = "the page's port (default: a free one)"
    command.add_argument("--port", type=_port, default=0, metavar="N", help=about)
    command.add_argument("--no-browser", action="store_true", help="only print the address")
    command.add_argument(
        "--ruleset",
        choices=rulesets.names(),
        default=rulesets.DEFAULT,
        help="the rules to play by (default: %(default)s)",
    )

    command = commands.add_parser(
        "check",
        help="check the token, data, rules and permissions, or a file of house rules",
        description="Checks SQLite, the data, the rules, the token, the slash commands and the "
        "bot's permissions in each server. With a FILE it checks only those house rules, and "
        "needs no token.",
    )
    command.add_argument("file", nargs="?", type=Path, metavar="FILE", help="house rules, in TOML")
    about = f"what FILE changes (default: what it extends, or else {rulesets.DEFAULT})"
    command.add_argument("--ruleset", choices=rulesets.names(), help=about)
    _add_shards(command)

    command = commands.add_parser(
        "backup",
        help="copy the database, even while the bot runs",
        description="Copies the database into the data folder's backups, or to PATH.",
    )
    # Not a Path, which would drop the slash that marks a folder.
    about = "a folder that exists, or a new file ending in .db"
    command.add_argument("path", nargs="?", metavar="PATH", help=about)

    command = commands.add_parser(
        "restore",
        help="put a backup in the database's place",
        description="Puts BACKUP in the database's place, and keeps what it replaces. Stop the "
        "bot first. With no BACKUP, it lists them.",
    )
    command.add_argument("backup", nargs="?", type=Path, metavar="BACKUP", help="a name or a path")

    command = commands.add_parser(
        "split",
        help="divide the database among ranges of shards",
        description="Makes a data folder for each range of shards, and leaves the original as it "
        "is. Stop the bot first.",
    )
    command.add_argument("ranges", nargs="+", type=_shards, metavar="RANGE", help="as 0-1/4 2-3/4")
    about = "where the new folders go"
    command.add_argument("--into", type=Path, required=True, metavar="FOLDER", help=about)
    return parser


def _add_shards(command: argparse.ArgumentParser) -> None:
    about = "this process's shards, such as 0-1/4 (default: FUDGEBOT_SHARDS, or every server)"
    command.add_argument("--shards", type=_shards, metavar="RANGE", help=about)


def _shards(typed: str) -> Shards:
    try:
        return Shards.parse(typed, "it")
    except Refusal as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None


def _port(typed: str) -> int:
    if not (typed.isdecimal() and int(typed) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {typed!r}")
    return int(typed)


def _dispatch(options: argparse.Namespace) -> None:
    if options.command != "check":  # which reports it among its findings
        sqlite_version.checked()
    match options.command:
        case None:
            _run_or_practise()
        case "run":
            _until_stopped(run.serve(_settings(options)), STOP_SECONDS)
        case "practice":
            browser = not options.no_browser
            _until_stopped(practice.serve(options.ruleset, options.port, browser=browser))
        case "check" if options.file:
            check_command.check_house_rules(options.file, options.ruleset)
        case "check":
            check_command.check_installation(_settings(options))
        case "backup":
            data_commands.back_up(settings.read().data_dir, options.path)
        case "restore" if options.backup:
            data_commands.restore(settings.read().data_dir, options.backup)
        case "restore":
            data_commands.list_backups(settings.read().data_dir)
        case "split":
            data_commands.split(settings.read().data_dir, options.ranges, options.into)


def _run_or_practise() -> None:
    found = settings.read()
    if found.token is None:
        print("No DISCORD_TOKEN is set, so this is `fudgebot practice`.", flush=True)
        _until_stopped(practice.serve())
    else:
        print(f"There is a token in {found.token_from}, so this is `fudgebot run`.", flush=True)
        _until_stopped(run.serve(found), STOP_SECONDS)


def _settings(options: argparse.Namespace) -> settings.Settings:
    found = settings.read()
    return evolve(found, shards=options.shards or found.shards)


def _exit_now() -> None:
    """Ends the process whatever it waits for. Each commit is on the disk, so nothing is lost."""
    log.warning("Stopping now, without waiting any longer for Discord or the disk")
    os._exit(0)


def _until_stopped(work: Awaitable[None], seconds: float | None = None) -> None:
    """Runs `work` until SIGTERM or Ctrl+C cancels it, and then gives it `seconds` to close. A
    second signal is ignored, so that it can't cut the closing short."""

    def stop(task: asyncio.Task[None]) -> None:
        if not task.cancelling():
            task.cancel()
            if seconds:
                deadline = threading.Timer(seconds, _exit_now)
                deadline.daemon = True
                deadline.start()

    async def watch() -> None:
        task = asyncio.ensure_future(work)
        # Windows has no such handlers, and there asyncio itself cancels on Ctrl+C.
        with suppress(NotImplementedError):
            for each in (signal.SIGTERM, signal.SIGINT):
                task.get_loop().add_signal_handler(each, stop, task)
        await task

    with suppress(asyncio.CancelledError, KeyboardInterrupt):
        asyncio.run(watch())
