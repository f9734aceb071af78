"""Makes a portrait from an upload, in a process of its own.

A small file can keep a decoder busy for minutes, or crash it. A thread couldn't be stopped, and
would share the bot's interpreter and leave its memory larger.
"""

import re
import subprocess
import sys
from pathlib import Path

from bot import limits
from bot.errors import Refusal

REFUSED = 3  # the exit status of a process whose output is a refusal's words
DAMAGED = "That picture is damaged or cut short. Save it again, or send a screenshot of it."

_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP", re.DOTALL)
_HEIC = re.compile(rb".{4}ftyp(?:he[iv][cxms]|m[is]f1)", re.DOTALL)
_ROOT = Path(__file__).parents[3]  # from which `bot` can be imported


def check_kind(data: bytes) -> None:
    """Refuses a file that doesn't begin as one of the four formats, whatever its name."""
    if not _SIGNATURE.match(data):
        raise Refusal(
            "{what} A portrait is a PNG, JPEG, WebP or GIF. Save it as one of those, or send a"
            " screenshot of it.",
            what="That photo is a HEIC." if _HEIC.match(data) else "I can't read that file.",
        )


def make_portrait(data: bytes) -> bytes:
    """The portrait's bytes. It waits for the process, so call it off the event loop."""
    try:
        done = subprocess.run(
            [sys.executable, "-m", "bot.formats.portraits.shrinking"],
            input=data,
            capture_output=True,
            cwd=_ROOT,
            timeout=limits.PICTURE_SECONDS,
            start_new_session=True,  # so that Ctrl+C lets it finish, as it does other work
        )
    except subprocess.TimeoutExpired:
        raise Refusal("That picture takes too long to read. Send a screenshot of it.") from None
    if done.returncode == REFUSED:
        raise Refusal("{why}", why=done.stdout.decode())
    if done.returncode < 0:  # the decoder crashed
        raise Refusal(DAMAGED)
    if done.returncode:
        raise RuntimeError(f"Couldn't shrink a picture: {done.stderr.decode(errors='replace')}")
    return done.stdout
