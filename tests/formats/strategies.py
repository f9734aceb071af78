"""Hypothesis strategies for legal characters, with names chosen to mislead a parser."""

from hypothesis import strategies as st

from bot import limits
from bot.formats.files import plain_lines
from bot.formats.names import spellings, tidy
from bot.rules.model.character import Character
from bot.rules.model.effects import Effect
from bot.rules.model.gear import Gear
from bot.rules.model.magic.domains import BorrowedMagic, DomainMagic, Infusion
from bot.rules.model.names import fold
from bot.rules.model.ruleset import UNARMED
from bot.rules.model.tracks import Wound

_FRAGMENTS = [
    *"""Good Great Legendary very of and none Name Skills Notes Scale Shield Armour XP Level Age
    skill range large two-handed Lore Zoë Ёж 剣 🗡️ x2 2 +1 -3 0 1,000 (+2) (Herbs) (2) [b] @everyone
    , ; : / ( ) [ ] " “ ” ' * ** _ ` | \\ # - – . .. = ~ { } <@1>""".split(),  # noqa: SIM905
    *[" "] * 12,
    "\u200b",
]
_LETTERS = st.characters(exclude_categories=("Cc", "Cs", "Cn"))
_TEXT = st.one_of(
    st.lists(st.sampled_from(_FRAGMENTS), min_size=1, max_size=6).map("".join),
    st.lists(st.sampled_from(_FRAGMENTS), min_size=1, max_size=4).map(" ".join),
    st.text(_LETTERS, min_size=1, max_size=limits.NAME),
)

names = _TEXT.map(tidy).filter(lambda name: fold(name) and len(name) <= limits.NAME)
levels = st.integers(-limits.LEVEL, limits.LEVEL)
values = st.integers(-limits.GEAR_VALUE, limits.GEAR_VALUE)
counts = st.integers(0, limits.COUNT)
notes = st.lists(_TEXT | st.just(""), max_size=4).map(
    lambda lines: "\n".join(x.rstrip() for x in plain_lines("\n".join(lines)).split("\n")).strip()
)


def _named(listed):
    """A listed name, or one of the player's own that is no spelling of a listed one."""
    known = spellings(listed)
    own = names.filter(lambda name: fold(name) not in known)
    return st.sampled_from(list(listed)) | own if listed else own


def _some(entries, most=4, key=fold):
    return st.lists(entries, max_size=most, unique_by=key).map(tuple)


def _maybe(choices):
    return st.sampled_from([None, *choices])


def weapons(rules):
    name = _named({UNARMED: rules.unarmed, **rules.weapons})
    return st.builds(Gear, name, st.none() | values) | st.builds(
        Gear,
        name,
        value=st.none() | values,
        damage_type=_maybe(rules.damage_types),
        lethality=_maybe(rules.lethalities),
        hands=_maybe([0, 1, 2]),
        reach=_maybe([True, False]),
        range=_maybe([0, 1, 20, 1500]),
        skill=st.none() | _named({**rules.attributes, **rules.skills}),
        muscle=_maybe([True, False]),
    )


def _wounds(rules):
    boxes = [
        (name, level, box)
        for name, track in rules.tracks.items()
        for level, row in track.levels.items()
        for box in range(row.boxes)
    ]

    def wound(box, overflowed):
        track, level, _ = box
        return Wound(track, level, next(iter(rules.tracks[track].levels)) if overflowed else level)

    marked = st.tuples(st.sampled_from(boxes), st.booleans())
    return _some(marked, key=lambda each: each[0]).map(lambda all_: tuple(wound(*x) for x in all_))


def _magic(rules):
    if not isinstance(magic := rules.magic, DomainMagic):
        return {}
    domains = _some(st.sampled_from(list(magic.domains)), magic.most_domains)
    spells = st.sampled_from(list(magic.spells))
    return {
        "casting": st.sampled_from(["", *(x for way in magic.casting.values() for x in way)]),
        "domains": domains,
        "borrowed_life": st.integers(0, 9),
        "charges": st.lists(st.builds(BorrowedMagic, domains), max_size=2).map(tuple),
        "boost": st.none() | st.builds(BorrowedMagic, domains),
        "infusions": st.lists(st.builds(Infusion, names, spells, levels, levels), max_size=2).map(
            tuple
        ),
    }


def characters(rules):
    """Any legal character of the ruleset, outside a campaign and a fight."""

    def character(traits, items, **fields):
        attributes = {name: level for name, level, attribute in traits if attribute}
        skills = {name: level for name, level, attribute in traits if not attribute}
        return Character(attributes=attributes, skills=skills, items=dict(items), **fields)

    def first(entry):
        return fold(entry[0])

    trait = _named({**rules.attributes, **rules.skills})
    effect = st.builds(Effect, names, levels, until=st.sampled_from(["removed", "rest"]))
    penalty = st.none() | st.integers(-limits.GEAR_VALUE, 0)
    return st.builds(
        character,
        name=names,
        traits=_some(st.tuples(trait, levels, st.booleans()), 8, first),
        gifts=_some(_named(rules.gifts)),
        faults=_some(_named(rules.faults)),
        weapons=_some(weapons(rules), 3, lambda gear: fold(gear.name)),
        armour=st.none()
        | st.builds(Gear, _named(rules.armours), st.none() | values, penalty=penalty),
        shield=st.none() | st.builds(Gear, _named(rules.shields), st.none() | values),
        items=_some(st.tuples(names, st.integers(1, limits.COUNT) | st.just(1)), key=first),
        scale=values,
        fudge_points=counts,
        xp=counts,
        minion=st.booleans(),
        level=st.none() | levels,
        odf=st.none() | values,
        ddf=st.none() | values,
        notes=notes,
        status=st.sampled_from(["playing", "away", "retired", "dead"]),
        wounds=_wounds(rules),
        exerted=st.booleans(),
        effects=st.lists(effect, max_size=2).map(tuple),
        exercised=_some(trait, 2),
        rest_days=st.integers(0, 6),
        **_magic(rules),
    )
