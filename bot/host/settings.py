"""What the host sets: the token, data folder and shards, from the environment or `.env`."""

import io
import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from attrs import field, frozen
from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.errors import Refusal
from bot.formats.files import decode
from bot.store.shards import Shards

ENV_FILE = Path(".env")
TOKEN_PAGE = "the Bot page of Discord's Developer Portal"


@frozen
class Settings:
    token: str | None = field(repr=False)
    token_from: str  # where the token came from, for messages, which never show the token
    data_dir: Path
    shards: Shards | None = None  # None is every server, on one connection


def read(environment: Mapping[str, str] = os.environ, env_file: Path = ENV_FILE) -> Settings:
    """Reads the settings. The environment overrides the file, and a blank counts as unset."""
    # A folder called .env is a virtual environment, and holds no settings.
    text = _read_text(env_file, str(env_file)) if env_file.is_file() else ""
    merged = {**dotenv_values(stream=io.StringIO(text), interpolate=False), **environment}
    token, token_file, data, shard_range = (
        (merged.get(name) or "").strip()
        for name in ("DISCORD_TOKEN", "DISCORD_TOKEN_FILE", "FUDGEBOT_DATA", "FUDGEBOT_SHARDS")
    )
    data_dir = _path(data) if data else user_data_path("fudgebot", appauthor=False)
    shards = Shards.parse(shard_range, "FUDGEBOT_SHARDS") if shard_range else None
    if token and token_file:
        raise Refusal("DISCORD_TOKEN and DISCORD_TOKEN_FILE are both set. Keep one of them.")
    # The file's path is never shown, in case it is the token under the wrong name.
    source = "the file that DISCORD_TOKEN_FILE names" if token_file else "DISCORD_TOKEN"
    if token_file:
        token = _read_text(_path(token_file), source)
    cleaned = _clean_token(token, source) if token or token_file else None
    return Settings(cleaned, source, data_dir, shards)


def make_data_dir(folder: Path) -> None:
    """Creates the folder for this account alone, and proves that it can be written to."""
    check_writable(folder, create=True)


def check_writable(folder: Path, *, create: bool = False) -> None:
    try:
        if create:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Refusal(
            "Can't write to the data folder {folder} ({why}). "
            "Set FUDGEBOT_DATA to a folder that this account can write to.",
            folder=str(folder),
            why=str(error.strerror),
        ) from None


def _path(typed: str) -> Path:
    # Path.expanduser would raise on `~` with an unknown account.
    return Path(os.path.expanduser(typed)).absolute()  # noqa: PTH111


def _read_text(file: Path, called: str) -> str:
    try:
        return decode(file.read_bytes()).text
    except OSError as error:
        why = str(error.strerror)
    except Refusal:
        why = "it isn't plain text"
    raise Refusal("Can't read {file} ({why}). Check it and start again.", file=called, why=why)


def _clean_token(typed: str, source: str) -> str:
    """The token without the quotes that `docker run --env-file` keeps, or a `Bot` prefix."""
    token = typed.strip().strip("\"'“”‘’").removeprefix("Bot ").strip()
    if not re.fullmatch(r"[!-~]+", token):
        raise Refusal(
            "There is no token in {source}: a token is one word with no spaces or accents. "
            "Copy it again from {page}.",
            source=source,
            page=TOKEN_PAGE,
        )
    return token
