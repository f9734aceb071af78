"""House rules as a ruleset: loading a campaign's, and checking a file before it is taken."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from attrs import evolve

from bot import limits
from bot.errors import Refusal
from bot.formats import files, rulesets
from bot.formats.house_rules import house_file
from bot.formats.house_rules.renaming import Follower, Renames
from bot.formats.house_rules.sheet_fit import misfits
from bot.formats.names import exact
from bot.formats.rulesets import Data
from bot.formats.rulesets.references import check_ruleset
from bot.formats.sheets import read_sheet, write_sheet
from bot.formats.strict import Mistake, among, describe
from bot.rules.model.character import Character
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset, StockSheet

_STOCK = ("templates", "bestiary")


@lru_cache(maxsize=32)
def _file(text: str) -> house_file.HouseFile:
    return house_file.read(text)


def renames(before: str, after: str) -> Renames:
    """What each attribute's name under one file becomes under another. A blank is no file."""
    old, new = (_file(text).heading.rename.attributes if text else {} for text in (before, after))
    pairs = ((old.get(name, name), new.get(name, name)) for name in {**old, **new})
    return {was: now for was, now in pairs if was != now}


@cache
def _shipped(ruleset: str, sheet: str) -> Character:
    return read_sheet(sheet, rulesets.load(ruleset)).character


def _stock(rules: Ruleset) -> Iterator[tuple[str, str, StockSheet, Character | None]]:
    """Each template and bestiary entry, with its character if the sheet is the ruleset's own."""
    base = rulesets.load(rules.name)
    for shelf in _STOCK:
        for name, stock in getattr(rules, shelf).items():
            shipped = getattr(base, shelf).get(name)
            inherited = shipped and shipped.sheet == stock.sheet
            yield shelf, name, stock, _shipped(rules.name, stock.sheet) if inherited else None


def _restocked(rules: Ruleset, renamed: Renames) -> Ruleset:
    """The ruleset's own sheets, written again with the file's attributes and ladder."""
    if not renamed and rules.ladder == rulesets.load(rules.name).ladder:
        return rules
    follower, shelves = (
        Follower(rules, renamed),
        {shelf: dict[str, StockSheet]() for shelf in _STOCK},
    )
    for shelf, name, stock, character in _stock(rules):
        sheet = write_sheet(follower.follow(character), rules) if character else stock.sheet
        shelves[shelf][name] = evolve(stock, sheet=sheet)
    return evolve(rules, templates=shelves["templates"], bestiary=shelves["bestiary"])


def _sound(data: Data, options: Mapping[str, str]) -> Ruleset:
    rules = rulesets.build(data, options)
    check_ruleset(rules)
    return rules


@lru_cache(maxsize=128)
def _load(ruleset: str, text: str, options: tuple[tuple[str, str], ...]) -> Ruleset:
    rules = _sound(house_file.laid_over(_file(text), ruleset), dict(options))
    return _restocked(rules, renames("", text))


def load(ruleset: str, text: str, options: Mapping[str, str] | None = None) -> Ruleset:
    """The ruleset, then the house rules if there are any, then the options."""
    if not text:
        return rulesets.load(ruleset, options)
    return _load(ruleset, text, tuple(sorted((options or {}).items())))


def _check_ladder(rules: Ruleset) -> None:
    """A word is of use only if a sheet can say it."""
    for word, level in rules.ladder.words.items():
        try:
            read = read_sheet(f"Name: Anyone\nSkills: Anything {word}", rules).character.skills
        except Refusal:
            read = {}
        if list(read.values()) != [level] or fold(next(iter(read))) != "anything":
            raise Mistake(f"ladder.words.{word}", describe(word), "one word, made of letters")


def _unlisted(sheet: Character, rules: Ruleset) -> int:
    traits = {*sheet.attributes, *sheet.skills} - {*rules.attributes, *rules.skills}
    features = {*sheet.gifts, *sheet.faults} - {*rules.gifts, *rules.faults}
    return len(traits) + len(features) + sum(e.name not in rules.weapons for e in sheet.weapons)


def _check_stock(rules: Ruleset, renamed: Renames) -> None:
    base = rulesets.load(rules.name)
    follower, unlisted = Follower(rules, renamed), 0
    for shelf, name, stock, character in _stock(rules):
        key = f"{shelf}.{name}"
        if character is None:
            try:
                reading = read_sheet(stock.sheet, rules)
            except Refusal as refusal:
                raise Refusal("At {key}.sheet: {why}", key=key, why=refusal.message) from None
            if (unlisted := unlisted + _unlisted(reading.character, rules)) > limits.HOUSE_UNLISTED:
                found = f"over {limits.HOUSE_UNLISTED} unlisted names in the sheets so far"
                raise Mistake(f"{key}.sheet", found, "their traits, gifts and gear to be listed")
            if unread := reading.unread:
                raise Mistake(f"{key}.sheet", describe(unread[0]), "a line of a character sheet")
        elif lost := misfits(follower.follow(character), base, rules):
            found = f"a sheet with {lost[0]}, which these rules take away"
            raise Mistake(key, found, f"a new sheet, or false, or “{shelf}” in replaces")


def check(text: str, ruleset: str | None = None) -> Ruleset:
    """The rules at their default options, once they have passed under each choice of each."""
    file = _file(text)
    named = ruleset or file.heading.extends or rulesets.DEFAULT
    ruleset = exact(named, rulesets.names()) or named
    among("extends", [ruleset], rulesets.names(), "a ruleset")
    data = house_file.laid_over(file, ruleset)
    rules = _sound(data, {})
    for name, option in rules.options.items():
        for choice, changes in option.choices.items():
            if choice == option.default or set(changes) <= {"table"}:  # manners change no rule
                continue
            try:
                _sound(data, {name: choice})
            except Refusal as refusal:
                raise Refusal(
                    "{why} That is with the option {name} at {choice}. If you never use it, put"
                    " `{name} = false` under `[options]`.",
                    why=refusal.message,
                    name=name,
                    choice=choice,
                ) from None
    _check_ladder(rules)
    _check_stock(rules, renames("", text))
    return load(ruleset, text)


def decode(data: bytes) -> files.Decoded:
    files.check_size(len(data))
    return files.decode(data)


def check_file(data: bytes, ruleset: str | None = None) -> Ruleset:
    """Checks a file against the ruleset given, else the one that it `extends`, else the default."""
    return check(decode(data).text, ruleset)
