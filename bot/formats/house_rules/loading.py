"""House rules as a ruleset: loading a campaign's, and checking a file before it is taken."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from attrs import evolve

from bot import limits
from bot.errors import Refusal
from bot.formats import files, rulesets
from bot.formats.house_rules import house_file
from bot.formats.house_rules.newer_stock import NewerStock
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

_SECTIONS = ("templates", "bestiary")


@lru_cache(maxsize=32)
def _file(text: str) -> house_file.HouseFile:
    return house_file.read(text)


def renames(before: str, after: str) -> Renames:
    """What each attribute's name under one file becomes under another. A blank is no file."""
    old, new = (_file(text).heading.rename.attributes if text else {} for text in (before, after))
    pairs = ((old.get(name, name), new.get(name, name)) for name in {**old, **new})
    return {was: now for was, now in pairs if was != now}


@cache
def _stock_character(ruleset: str, sheet: str) -> Character:
    return read_sheet(sheet, rulesets.load(ruleset)).character


def _sheets(rules: Ruleset) -> Iterator[tuple[str, str, StockSheet, Character | None]]:
    """Each template and bestiary entry, with its character if the sheet is the ruleset's own."""
    base = rulesets.load(rules.name)
    for section in _SECTIONS:
        for name, entry in getattr(rules, section).items():
            stock = getattr(base, section).get(name)
            same = stock and stock.sheet == entry.sheet
            yield section, name, entry, _stock_character(rules.name, entry.sheet) if same else None


def _with_sheets_rewritten(rules: Ruleset, renamed: Renames) -> Ruleset:
    """The rules with the stock sheets written again in the file's names and ladder."""
    follower = Follower(rules, renamed)
    written: dict[str, dict[str, StockSheet]] = {section: {} for section in _SECTIONS}
    for section, name, entry, character in _sheets(rules):
        sheet = write_sheet(follower.follow(character), rules) if character else entry.sheet
        written[section][name] = evolve(entry, sheet=sheet)
    return evolve(rules, templates=written["templates"], bestiary=written["bestiary"])


def _checked(data: Data, options: Mapping[str, str]) -> Ruleset:
    rules = rulesets.build(data, options)
    check_ruleset(rules)
    return rules


def _rule_choices(rules: Ruleset) -> Iterator[tuple[str, str]]:
    """Each option and choice that would change the rules, and not just who may do or see what."""
    for name, option in rules.options.items():
        for choice, changes in option.choices.items():
            if choice != option.default and changes.keys() - {"table"}:
                yield name, choice


def _check_newer(data: Data, stock: NewerStock, renamed: Renames) -> None:
    """Raises a `Mistake` at a newer option or sheet that can't work under these rules."""
    rules, base = _checked(data, {}), rulesets.load(data["name"])
    for name, choice in _rule_choices(rules):
        if stock.has("options", name, "choices", choice):
            try:
                _checked(data, {name: choice})
            except Refusal:
                raise Mistake(f"options.{name}.choices.{choice}", "a clash", "none") from None
    follower = Follower(rules, renamed)
    for section, name, _, character in _sheets(rules):
        if character and stock.has(section, name):
            try:
                lost = misfits(sheet := follower.follow(character), base, rules)
                fits = not lost and not read_sheet(write_sheet(sheet, rules), rules).unread
            except Refusal:
                fits = False
            if not fits:
                raise Mistake(f"{section}.{name}", "a clash", "none")


@lru_cache(maxsize=128)
def _merged(ruleset: str, text: str) -> tuple[Data, NewerStock]:
    """The file laid over its ruleset, once all newer stock that is in its way has given way."""
    stock = NewerStock(_file(text), ruleset)
    while True:
        try:
            data = stock.put_last(house_file.laid_over(_file(text), ruleset, stock.data))
            _check_newer(data, stock, renames("", text))
            return data, stock
        except Mistake as mistake:
            if stock.give_way(mistake):
                continue
            if stock.displaces(mistake):
                hint = "{why} To change the ruleset's entry of that name, list it in `adjusts`."
                raise Refusal(hint, why=mistake.message) from None
            raise


def set_aside(ruleset: str, text: str) -> tuple[list[str], list[str]]:
    """The keys of the newer stock that a file's own names displace, and that can't work with it."""
    _, stock = _merged(ruleset, text)
    return [".".join(p) for p in stock.displaced], [".".join(p) for p in stock.left_out]


@lru_cache(maxsize=128)
def _load(ruleset: str, text: str, options: tuple[tuple[str, str], ...]) -> Ruleset:
    data, stock = _merged(ruleset, text)
    rules, renamed = _checked(data, dict(options)), renames("", text)
    if renamed or stock.displaced or rules.ladder != rulesets.load(ruleset).ladder:
        return _with_sheets_rewritten(rules, renamed)
    return rules


def load(ruleset: str, text: str, options: Mapping[str, str] | None = None) -> Ruleset:
    """The ruleset, then the house rules if there are any, then the options."""
    if not text:
        return rulesets.load(ruleset, options)
    return _load(ruleset, text, tuple(sorted((options or {}).items())))


def _check_ladder(rules: Ruleset) -> None:
    """Refuses a ladder word that could not be read on a sheet."""
    for word, level in rules.ladder.words.items():
        try:
            read = read_sheet(f"Name: Anyone\nSkills: Anything {word}", rules).character.skills
        except Refusal:
            read = {}
        if list(read.values()) != [level] or fold(next(iter(read))) != "anything":
            raise Mistake(f"ladder.words.{word}", describe(word), "one word, made of letters")


def _unlisted(sheet: Character, rules: Ruleset) -> int:
    """How many of a sheet's traits, gifts, faults and weapons the rules don't list."""
    traits = {*sheet.attributes, *sheet.skills} - {*rules.attributes, *rules.skills}
    features = {*sheet.gifts, *sheet.faults} - {*rules.gifts, *rules.faults}
    return len(traits) + len(features) + sum(e.name not in rules.weapons for e in sheet.weapons)


def _check_sheets(rules: Ruleset, renamed: Renames) -> None:
    """Refuses a template or bestiary entry that can't be read or played under these rules."""
    base = rulesets.load(rules.name)
    follower, unlisted = Follower(rules, renamed), 0
    for section, name, entry, character in _sheets(rules):
        key = f"{section}.{name}"
        if character is None:
            try:
                reading = read_sheet(entry.sheet, rules)
            except Refusal as refusal:
                raise Refusal("At {key}.sheet: {why}", key=key, why=refusal.message) from None
            if (unlisted := unlisted + _unlisted(reading.character, rules)) > limits.HOUSE_UNLISTED:
                found = f"over {limits.HOUSE_UNLISTED} unlisted names in the sheets so far"
                raise Mistake(f"{key}.sheet", found, "their traits, gifts and gear to be listed")
            if unread := reading.unread:
                raise Mistake(f"{key}.sheet", describe(unread[0]), "a line of a character sheet")
        elif lost := misfits(follower.follow(character), base, rules):
            found = f"a sheet with {lost[0]}, which these rules take away"
            raise Mistake(key, found, f"a new sheet, or false, or “{section}” in replaces")


def check(text: str, ruleset: str | None = None) -> Ruleset:
    """Checks a file under each choice of each option, and returns its rules at the defaults."""
    named = ruleset or _file(text).heading.extends or rulesets.DEFAULT
    ruleset = exact(named, rulesets.names()) or named
    among("extends", [ruleset], rulesets.names(), "a ruleset")
    data, _ = _merged(ruleset, text)
    rules = rulesets.build(data, {})
    for name, choice in _rule_choices(rules):
        try:
            _checked(data, {name: choice})
        except Refusal as refusal:
            raise Refusal(
                "{why} That is with the option {name} at {choice}. If you never use it, put"
                " `{name} = false` under `[options]`.",
                why=refusal.message,
                name=name,
                choice=choice,
            ) from None
    _check_ladder(rules)
    _check_sheets(rules, renames("", text))
    return load(ruleset, text)


def decode(data: bytes) -> files.Decoded:
    """An uploaded file's text, unless the file is too large."""
    files.check_size(len(data))
    return files.decode(data)


def check_file(data: bytes, ruleset: str | None = None) -> Ruleset:
    """Checks a file against the ruleset given, else the one that it `extends`, else the default."""
    return check(decode(data).text, ruleset)
