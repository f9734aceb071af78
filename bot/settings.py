"""What the host sets: the token and the data folder, from the environment or a `.env` file."""

import io
import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from attrs import field, frozen
from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.formats.files import decode
from bot.formats.words import Refusal

ENV_FILE = Path(".env")
TOKEN_PAGE = "the Bot page of Discord's Developer Portal"


@frozen
class Settings:
    token: str | None = field(repr=False)
    token_from: str  # the setting that gave the token, to name in its place
    data_dir: Path


def read(environment: Mapping[str, str] = os.environ, env_file: Path = ENV_FILE) -> Settings:
    """The environment outranks the file, and a blank value is no value."""
    # A folder of that name is somebody's virtual environment.
    text = _text(env_file, str(env_file)) if env_file.is_file() else ""
    merged = {**dotenv_values(stream=io.StringIO(text), interpolate=False), **environment}
    token, token_file, data = (
        (merged.get(name) or "").strip()
        for name in ("DISCORD_TOKEN", "DISCORD_TOKEN_FILE", "FUDGEBOT_DATA")
    )
    data_dir = _path(data) if data else user_data_path("fudgebot", appauthor=False)
    if token and token_file:
        raise Refusal("DISCORD_TOKEN and DISCORD_TOKEN_FILE are both set. Keep one of them.")
    if token_file:
        # The path is never shown, in case it is the token under the wrong name.
        source = "the file that DISCORD_TOKEN_FILE names"
        return Settings(_token(_text(_path(token_file), source), source), source, data_dir)
    return Settings(_token(token, "DISCORD_TOKEN") if token else None, "DISCORD_TOKEN", data_dir)


def make_data_dir(folder: Path) -> None:
    """Creates the folder for this account alone, and proves that it can be written to."""
    try:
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


def _text(file: Path, called: str) -> str:
    try:
        return decode(file.read_bytes()).text
    except OSError as error:
        why = str(error.strerror)
    except Refusal:
        why = "it isn't plain text"
    raise Refusal("Can't read {file} ({why}). Check it and start again.", file=called, why=why)


def _token(typed: str, source: str) -> str:
    """Drops the quotes that `docker run --env-file` keeps, and a header's `Bot` prefix."""
    token = typed.strip().strip("\"'“”‘’").removeprefix("Bot ").strip()
    if not re.fullmatch(r"[!-~]+", token):
        raise Refusal(
            "There is no token in {source}: a token is one word with no spaces or accents. "
            "Copy it again from {page}.",
            source=source,
            page=TOKEN_PAGE,
        )
    return token
