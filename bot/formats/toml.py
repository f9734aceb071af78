"""Reads untrusted TOML. A refusal quotes the line that is wrong, and says how to mend it."""

import re
import tomllib
from typing import Any, NoReturn

from bot import limits
from bot.errors import Refusal
from bot.message import Message, say

_TOKEN = re.compile(
    r'(?P<text>"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?)"
    r"|#[^\n]*+|(?P<word>[\w+-]++)|(?P<dot>\.)|(?P<open>[\[{])|(?P<close>[\]}])|[=,\n]",
    re.DOTALL,
)
_PLACE = re.compile(r"(?s)(?P<why>.*) \(at (?:line (?P<line>\d+), column \d+|end of document)\)")
_LONGEST_WORD = 2 * limits.NAME  # a name that is a little too long is refused later, by its key


def _refuse(text: str, line: int, problem: Message) -> NoReturn:
    found = text.split("\n")[line - 1].strip()[: limits.NAME]
    raise Refusal("Line {line}, “{found}”, {problem}", line=line, found=found, problem=problem)


def _check_tokens(text: str) -> None:
    """Refuses deep nesting and huge words, which would overflow or stall Python's parser."""
    brackets = dots = 0
    for token in _TOKEN.finditer(text):
        problem = None
        if token["word"] and len(token["word"]) > _LONGEST_WORD:
            problem = say("has a name or a number that is far too long. Shorten it.")
        elif token["dot"]:
            dots += 1
        elif not token["word"] and not token["text"]:
            brackets, dots = max(0, brackets + bool(token["open"]) - bool(token["close"])), 0
        if brackets + dots > limits.NESTING:
            too_deep = "is nested past the limit of {limit} levels. Check its brackets and dots."
            problem = say(too_deep, limit=limits.NESTING)
        if problem:
            _refuse(text, text.count("\n", 0, token.start()) + 1, problem)


def _advice(line: str, why: str) -> str:
    if re.search("[“”„‘’]", line):
        return 'Use straight quotes, as in "Sword".'
    if re.search("[\u00a0\u2007\u202f\u200b]", line):
        return "It has a space of a special kind. Type its spaces again."
    if re.search("[−–—][0-9]", line):
        return "Use a plain hyphen for a minus sign."
    if "twice" in why or "overwrite" in why or "Duplicate" in why:
        return "Give each key and each [heading] once."
    return 'Write key = value, with text, and any name that has a space, in "quotes".'


def read_toml(text: str) -> dict[str, Any]:
    _check_tokens(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = _PLACE.fullmatch(str(error))
        why = place["why"] if place else str(error)
        line = int(place["line"]) if place and place["line"] else text.rstrip().count("\n") + 1
    advice = _advice(text.split("\n")[line - 1], why)
    _refuse(text, line, say("isn't TOML ({why}). {advice}", why=why[:100], advice=advice))
