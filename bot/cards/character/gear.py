"""The fields of a sheet for its weapons, armour, items and magic."""

from collections.abc import Iterator

from bot.cards import magic
from bot.cards.card import Field, fields
from bot.cards.parts import entries, sums, tracks
from bot.cards.text import counted, escape, signed, some
from bot.play.character.views import SheetView, WeaponView
from bot.rules.engine.sums import PendingRoll

_AT_A_GLANCE = 3  # weapons on the first page


def with_count(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count:,}"


def _in_brief(arm: WeaponView) -> str:
    numbers = f"{signed(arm.attack.bonus)} · damage {signed(arm.damage.bonus)}"
    return f"**{escape(arm.name)}**{' (in hand)' if arm.wielded else ''}\nAttack {numbers}"


def weapons_in_brief(view: SheetView) -> list[Field]:
    """The first few weapons, each with all that it adds to an attack and to damage."""
    lines = list(map(_in_brief, view.weapons[:_AT_A_GLANCE]))
    if (more := len(view.weapons) - _AT_A_GLANCE) > 0:
        lines.append(f"Gear has {more} more.")
    return fields("Weapons", lines)


def _sum(label: str, roll: PendingRoll) -> str:
    terms = some(sums.terms(roll.terms), 6)
    return f"{label} **{signed(roll.bonus)}**" + (f" ({terms})" if terms else "")


def _weapon(view: SheetView, arm: WeaponView) -> Field:
    weapon = arm.weapon
    facts = [escape(each) for each in (weapon.damage_type, weapon.wound_type) if each]
    facts += [tracks.title(arm.track)] if len(view.tracks) > 1 else []
    facts += [counted(weapon.hands, "hand")] if weapon.hands > 1 else []
    facts += [f"range {weapon.range}"] if weapon.range else []
    facts += ["reach"] if weapon.reach else []
    about = " · ".join(facts)
    lines = _sum("Attack", arm.attack), _sum("Damage", arm.damage), about[:1].upper() + about[1:]
    name = escape(arm.name) + (" (in hand)" if arm.wielded else "")
    return Field(name, "\n".join(filter(None, lines)))


def _armour(view: SheetView) -> Iterator[str]:
    sheet = view.sheet
    if sheet.armour and view.armour:
        yield f"**{escape(sheet.armour.label)}**: {escape(entries.armour(view.armour))}"
    if sheet.shield and view.shield:
        unused = "" if view.shield_counts else " (unused, with both hands on a weapon)"
        yield f"**{escape(sheet.shield.label)}**: {entries.shield(view.shield)}{unused}"
    if (sheet.armour or sheet.shield) and sheet.npc and sheet.ddf is not None:
        yield f"In a damage factor, DDF {sheet.ddf:+d} counts instead."


def armour_fields(view: SheetView) -> list[Field]:
    return fields("Armour", _armour(view))


def item_fields(view: SheetView) -> list[Field]:
    items = (with_count(escape(name), count) for name, count in view.sheet.items.items())
    return fields("Items", items, ", ")


def gear_fields(view: SheetView) -> list[Field]:
    """Everything that they carry, with each weapon's sums."""
    weapons = [_weapon(view, arm) for arm in view.weapons]
    return weapons + armour_fields(view) + item_fields(view)


def _magic(view: SheetView) -> Iterator[str]:
    sheet = view.sheet
    if view.casting:
        yield f"Casts with {escape(view.casting)}" + ("" if sheet.casting else ", their best")
    if sheet.domains:
        label = "Domains" if len(sheet.domains) > 1 else "Domain"
        yield f"{label}: {escape(', '.join(sheet.domains))}"
    elif view.casting and not view.lacks_magic:
        yield "Has no domains of their own. Choose them with `/character set`."
    if sheet.charges:
        yield counted(len(sheet.charges), "stolen charge")
    if sheet.boost:
        yield "Boosted with lent magic until a rest"
    if view.lacks_magic:
        yield "Has no gift of magic, so casts only on borrowed magic."
    if view.mana and (view.spells or sheet.charms):  # alone, the first page says it
        yield "Mana: {} of {}".format(*view.mana)
    yield from magic.items(sheet)


def magic_fields(view: SheetView) -> list[Field]:
    return fields("Magic", _magic(view)) + fields("Can cast", map(escape, view.spells), ", ")
