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
from bot.host.connection_errors import Unreachable
from bot.store.shards import Shards

log = logging.getLogger(__name__)

STOP_SECONDS = 4.0  # that work in hand may take, once the bot is told to stop

UNREACHABLE = 75  # EX_TEMPFAIL: worth starting again
MISCONFIGURED = 78  # EX_CONFIG: not until someone has put it right


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        options.command(options)
    except Refusal as refusal:
        print(f"fudgebot: {refusal}", file=sys.stderr)
        return UNREACHABLE if isinstance(refusal, Unreachable) else MISCONFIGURED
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
        "DISCORD_TOKEN_FILE, FUDGEBOT_DATA and FUDGEBOT_SHARDS from the environment or .env.",
    )
    _add_shards(running)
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
    _add_host_commands(commands)
    return parser


def _add_host_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    checks = commands.add_parser(
        "check",
        help="check the token, data, rules and permissions, or a file of house rules",
        description="Checks the token, the data, the rules and the bot's permissions in each "
        "server. With a FILE it checks only those house rules, and needs no token.",
    )
    checks.add_argument("file", nargs="?", type=Path, metavar="FILE", help="house rules, in TOML")
    checks.add_argument(
        "--ruleset",
        choices=rulesets.names(),
        help=f"what FILE changes (default: what it extends, or else {rulesets.DEFAULT})",
    )
    _add_shards(checks)
    checks.set_defaults(command=_check)

    backs_up = commands.add_parser(
        "backup",
        help="copy the database, even while the bot runs",
        description="Copies the database into the data folder's backups, or to PATH.",
    )
    # Not a Path, which would drop the slash that marks a folder.
    backs_up.add_argument(
        "path", nargs="?", metavar="PATH", help="a folder that exists, or a new file ending in .db"
    )
    backs_up.set_defaults(command=lambda given: data_commands.back_up(_data_dir(), given.path))

    restores = commands.add_parser(
        "restore",
        help="put a backup in the database's place",
        description="Puts BACKUP in the database's place, and keeps what it replaces. Stop the "
        "bot first. With no BACKUP, it lists them.",
    )
    restores.add_argument("backup", nargs="?", type=Path, metavar="BACKUP", help="a name or a path")
    restores.set_defaults(command=_restore)

    splits = commands.add_parser(
        "split",
        help="divide the database among ranges of shards",
        description="Makes a data folder for each range of shards, and leaves the original as it "
        "is. Stop the bot first.",
    )
    splits.add_argument("ranges", nargs="+", type=_shards, metavar="RANGE", help="as 0-1/4 2-3/4")
    splits.add_argument(
        "--into", type=Path, required=True, metavar="FOLDER", help="where the new folders go"
    )
    splits.set_defaults(
        command=lambda given: data_commands.split(_data_dir(), given.ranges, given.into)
    )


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


def _choose(_: argparse.Namespace) -> None:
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


def _data_dir() -> Path:
    return settings.read().data_dir


def _run(options: argparse.Namespace) -> None:
    _until_stopped(run.serve(_settings(options)), STOP_SECONDS)


def _check(options: argparse.Namespace) -> None:
    if options.file:
        check_command.rules_file(options.file, options.ruleset)
    else:
        check_command.everything(_settings(options))


def _restore(options: argparse.Namespace) -> None:
    if options.backup:
        data_commands.restore(_data_dir(), options.backup)
    else:
        data_commands.list_backups(_data_dir())


def _practise(options: argparse.Namespace) -> None:
    _until_stopped(practice.serve(options.ruleset, options.port, browser=not options.no_browser))


def _give_up() -> None:
    """Ends the process whatever it waits for. Each commit is on the disk, so nothing is lost."""
    log.warning("Stopping now, without waiting any longer for Discord or the disk")
    os._exit(0)


def _until_stopped(work: Awaitable[None], seconds: float | None = None) -> None:
    """SIGTERM or Ctrl+C cancels the work, once: a second signal must not cut its closing short."""

    def stop(task: asyncio.Task[None]) -> None:
        if not task.cancelling():
            task.cancel()
            if seconds:
                deadline = threading.Timer(seconds, _give_up)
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
