"""A character's sheet, the party at a glance, and the list of characters."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from attrs import evolve

from bot.cards import magic, routes
from bot.cards.card import FIELD_SIZE, ROWS, Button, Card, Choice, Embed, Field, Row, fields
from bot.cards.character import remarks
from bot.cards.pages import listed, paged, paged_menu
from bot.cards.parts import entries, sums, tracks
from bot.cards.text import chunks, counted, escape, escape_message, file_stem, signed
from bot.formats.names import tag
from bot.play.character.views import Directory, Export, Party, SheetView, TraitView
from bot.rules.engine.health import TrackView
from bot.rules.model.ruleset import Ruleset
from bot.rules.progress.creation import Budget

_PIECE = 400  # of typed text, which may double when it is escaped


def _trait_name(trait: TraitView) -> str:
    name = escape(trait.name)
    return f"{name} (armour {trait.armour_penalty})" if trait.armour_penalty else name


def _by_level(rules: Ruleset, traits: Sequence[TraitView]) -> Iterator[str]:
    """A line for each level, best first, which is the shortest way to fit a phone."""
    best_first = sorted(traits, key=lambda each: -each.level)
    for level, group in groupby(best_first, lambda each: each.level):
        for line in chunks(map(_trait_name, group), FIELD_SIZE - 100, ", "):
            yield f"**{sums.level(rules, level)}** {line}"


def trait_fields(view: SheetView) -> list[Field]:
    sheet = view.sheet
    return [
        *fields("Attributes", _by_level(view.rules, view.attributes)),
        *fields("Skills", _by_level(view.rules, view.skills)),
        *fields("Gifts", map(escape, sheet.gifts), ", "),
        *fields("Faults", map(escape, sheet.faults), ", "),
    ]


def _gear(view: SheetView) -> Iterator[str]:
    sheet = view.sheet
    for arm in view.weapons:
        name = f"**{escape(arm.name)}** (in hand)" if arm.wielded else escape(arm.name)
        skill = f"{arm.skill.label} {signed(arm.skill.value)}"
        wounds = f", {arm.weapon.wound_type}" if arm.weapon.wound_type else ""
        yield f"{name}: {escape(f'{skill}, {entries.weapon(arm.weapon, view.rules)}{wounds}')}"
    if sheet.armour and view.armour:
        yield f"{escape(sheet.armour.label)}: {escape(entries.armour(view.armour))}"
    if sheet.shield and view.shield:
        unused = "" if view.shield_counts else " (unused, with both hands on a weapon)"
        yield f"{escape(sheet.shield.label)}: {entries.shield(view.shield)}{unused}"


def _magic(view: SheetView) -> Iterator[str]:
    sheet = view.sheet
    if view.casting:
        yield f"Casts with {escape(view.casting)}" + ("" if sheet.casting else ", their best")
    if sheet.domains:
        yield f"Domains: {escape(', '.join(sheet.domains))}"
    elif view.casting and not view.lacks_magic:
        yield "Has no domains of their own. Choose them with `/character set`."
    if sheet.charges:
        yield counted(len(sheet.charges), "stolen charge")
    if sheet.boost:
        yield "Boosted with lent magic until a rest"
    if view.lacks_magic:
        yield "Has no gift of magic, so casts only on borrowed magic."
    if view.mana:
        yield "Mana: {} of {}".format(*view.mana)
    yield from chunks(map(escape, sheet.spells), FIELD_SIZE, ", ")
    yield from magic.items(sheet)


def gear_fields(view: SheetView) -> list[Field]:
    held = view.sheet.items.items()
    items = (escape(name) + ("" if count == 1 else f" ×{count:,}") for name, count in held)
    gear = fields("Gear", _gear(view)) + fields("Items", items, ", ")
    return gear + fields("Magic", _magic(view))


def budget_lines(budget: Budget) -> list[str]:
    lines = []
    for each in budget.allowances:
        left = each.allowed - each.spent
        rest = f" ({left} left)" if left > 0 else f" ({-left} over)" if left else ""
        lines.append(f"{each.what.capitalize()}: {each.spent} of {each.allowed}{rest}")
    if budget.over_slots:
        lines.append(f"Too high for the slots: {escape(', '.join(budget.over_slots[:8]))}")
    if budget.faults_spare > 0:
        lines.append(f"{counted(budget.faults_spare, 'fault')} can still buy more.")
    if budget.faults_spare < 0:
        lines.append(f"Needs {counted(-budget.faults_spare, 'more fault')}.")
    over = budget.over_slots or any(each.spent > each.allowed for each in budget.allowances)
    if budget.legal:
        return [*lines, "Within the budget, after trading." if over else "Within the budget."]
    return [*lines, "**Over the budget**, which a GM may allow." if over else "Not yet complete."]


def _status(view: SheetView) -> str:
    sheet = view.sheet
    parts = []
    if sheet.status != "playing":
        parts.append(sheet.status.capitalize())
    elif view.out:
        parts.append("Out")
    parts += ["Minion" if sheet.minion else "NPC"] if sheet.npc else []
    parts += ["Hidden"] if sheet.hidden else []
    parts += [] if sheet.level is None else [f"{sums.level(view.rules, sheet.level)} at everything"]
    parts += [f"Fudge points {sheet.fudge_points}", f"XP {sheet.xp}"]
    parts += [] if view.movement is None else [f"Move {view.movement}"]
    if machine := sheet.machine:
        parts += [f"Mass {sheet.scale}", f"Structure {machine.structure}"]
        parts += [f"Power {machine.power}", f"Volume {machine.volume}"]
    elif sheet.scale:
        parts.append(f"Scale {sheet.scale}")
    parts += [f"Borrowed life {sheet.borrowed_life}"] if sheet.borrowed_life else []
    return " · ".join(parts)


def _prose(text: str) -> Iterator[str]:
    for line in text.splitlines():
        yield from (escape(line[at : at + _PIECE]) for at in range(0, len(line), _PIECE))


def remark_fields(view: SheetView) -> list[Field]:
    """The changes, warnings and unread lines of a sheet that has just been edited or imported."""
    unread = [piece for line in view.unread for piece in _prose(line)]
    warnings = fields("Worth a look", map(escape_message, view.notes))[:2]
    warnings += fields("Not understood, and kept in the notes", unread)[:3]
    return remarks.remark_fields(view.remarks) + warnings


def _rows(view: SheetView, pages: tuple[Button, ...]) -> tuple[Row, ...]:
    if not view.controlled or view.public:
        return (pages,)
    who = view.sheet.id

    def to_traits(page: int) -> str:
        return routes.traits_page(character=who, menu_page=page)

    traits = [
        Choice(f"{t.name} {signed(t.level)}", routes.roll_trait(character=who, trait=tag(t.name)))
        for t in (*view.skills, *view.attributes)
    ]
    menu = paged_menu("Roll a trait in the channel", traits, view.menu_page, to_traits)
    build = Button("Build", routes.open_builder(character=who))
    buttons = (*pages, build, Button("Edit", routes.open_sheet_form(who)))
    return (menu, buttons) if traits else (buttons,)


def _condition(view: SheetView) -> list[Field]:
    def line(track: TrackView) -> str:
        name = escape(track.name) if len(view.tracks) > 1 else ""
        if track.wounds:
            return " ".join([name, *tracks.lines(view.rules, track)]).strip()
        return f"{name} {tracks.boxes(view.rules, track) or 'clear'}".strip()

    heading = "Stress" if len(view.tracks) > 1 else "Wounds"
    effects = fields("Effects", map(sums.effect, view.effects))
    return fields(heading, map(line, view.tracks)) + effects


def sheet(view: SheetView) -> Card:
    character, hurt = view.sheet, bool(view.sheet.wounds or view.effects)
    new = not (character.npc or character.advanced)
    remarked = remark_fields(view)
    found = [
        *remarked,
        *(_condition(view) if hurt else ()),  # what matters in a fight goes above the fold
        *trait_fields(view),
        *gear_fields(view),
        *fields("Occupants", map(escape, view.occupants), ", "),
        *(() if hurt else _condition(view)),
        *fields("Creation budget", budget_lines(view.budget) if new else [], " · "),
        *fields("Notes", _prose(character.notes)),
    ]
    whole, who = Embed(escape(character.name), _status(view), tuple(found)), character.id
    embed, pages = paged(whole, view.page, lambda n: routes.sheet_page(character=who, page=n))
    if remarked and pages:
        # The other pages are drawn without the remarks, so they break in other places.
        embed = evolve(embed, footer="More shows the whole sheet.")
        pages = (Button("More", routes.sheet_page(character=who, page=0)),)
    rows = _rows(view, pages)
    rows = (*remarks.skill_menus(view.remarks, ROWS - len(rows)), *rows)
    return Card(embed, rows, private=not view.public, aside=remarks.told(view.remarks))


def _player(owner: int | None, display_names: Mapping[int, str]) -> str:
    """Whose a character is. In an embed, a mention may show as a raw id."""
    if owner is None:
        return "NPC"
    name = display_names.get(owner)
    return f"Played by {escape(name)}" if name else "Player character"


def party(result: Party) -> Card:
    found = []
    for view in result.members:
        wounds = tracks.wounds_in_brief(view.rules, view.tracks) or ["Unhurt"]
        condition = " · ".join([*wounds, *map(sums.effect, view.effects)])
        player = _player(view.sheet.owner, result.display_names)
        summary = f"{player} · {_status(view)}\n{condition}"
        found.append(Field(escape(view.sheet.name), summary))
    embed, pages = paged(Embed("The party", fields=tuple(found)), result.page, routes.party_page)
    return Card(embed, (pages,), private=True)


def directory(result: Directory) -> Card:
    lines = (
        f"{escape(each.name)} · {_player(each.owner, result.display_names)}"
        + ("" if each.fight is None else " · in a fight")
        + (" · **active**" if each.id == result.active else "")
        for each in result.listed
    )
    return listed("Characters", lines, result.page, routes.characters_page)


def export(result: Export, content: str = "") -> Card:
    name = f"{file_stem(result.name) or 'character'}.{result.format}"
    content = content or f"{escape(result.name)}'s sheet. `/character import` reads it back."
    return Card(content=content, private=True, file=(name, result.text.encode()))
