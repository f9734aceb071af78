"""The panel on which a spell is designed, the form that names it, and the card of one kept."""

from collections.abc import Callable, Iterable, Iterator

from attrs import evolve, frozen

from bot import limits
from bot.cards import routes
from bot.cards.card import MENU_SIZE, Box, Button, Card, Choice, Embed, Field, Form, Menu, Row
from bot.cards.magic.spellbook import modifier_words
from bot.cards.pages import paged_menu
from bot.cards.parts import sums
from bot.cards.parts.chances import percent
from bot.cards.text import escape, escape_message
from bot.formats import names
from bot.play.magic.designer import AT_CHOICE, Appraisal, Designed, Designer, Naming, Page
from bot.play.magic.outlines import Outline, outline
from bot.rules.magic import mana
from bot.rules.model.magic.mana import SIGNS, Design, DesignKind, ManaMagic

_SIZES = range(13)  # `/magic design` takes any other
_PLAIN_KINDS: dict[DesignKind, tuple[str, str]] = {
    "damaging": ("Damages", "A damage factor of {power}, plus the margin"),
    "protective": ("Protects", "Takes {power} off each blow"),
    "healing": ("Heals", "Heals a wound of up to {power}, plus the margin"),
    "other": ("Something else", "It changes no number, and the GM says what it does"),
}
_MODIFYING: dict[DesignKind, str] = {"enhancing": "Enhances", "hindering": "Hinders"}
_ROLLS = ("attack", "defence", "damage", "initiative")  # `/magic design` takes the finer kinds


def _does(magic: ManaMagic, design: Design) -> str:
    """What a design does in play, as a sentence."""
    kind = mana.complete(magic, design).kind
    if kind in SIGNS:
        return f"{modifier_words(magic, design)}."
    return f"{_PLAIN_KINDS[kind or 'other'][1].format(power=magic.effects[design.effect])}."


def _embed(title: str, appraisal: Appraisal, todo: str = "") -> Embed:
    design, rules, magic = appraisal.design, appraisal.rules, mana.require(appraisal.rules)
    cost, needs = mana.cost(magic, design), sums.level(rules, appraisal.difficulty)
    skills = " ".join(filter(None, (design.college, design.realm)))
    about = [f"{skills}." * bool(skills), "" if todo else _does(magic, design)]
    about.append(f"Each cast uses up one {design.component}." * bool(design.component))
    if cost > appraisal.pool:
        too_much = "A pool of {} won't do, so it needs a powerstone or an enchanted item."
        about.append(too_much.format(appraisal.pool))
    if appraisal.lacking:
        about.append(f"It can't be cast without learning {' and '.join(appraisal.lacking)}.")
    roll = f"Needs {needs}"
    if appraisal.rolls and appraisal.chance is not None and not appraisal.lacking:
        roll = f"{sums.terms([appraisal.rolls])[0]} against {needs}: {percent(appraisal.chance)}"
    found = (
        Field(
            "Mana",
            f"{cost}, with a pool of {appraisal.pool}\n{', '.join(sums.terms(appraisal.costing))}",
        ),
        Field("Roll", roll),
    )
    lines = escape(" ".join(filter(None, about))), todo
    return Embed(title, "\n".join(filter(None, lines)), found)


@frozen
class _Menus:
    """Makes a panel's menus. Each choice leads to the design as it would then be."""

    panel: Designer
    magic: ManaMagic

    @property
    def design(self) -> Design:
        return self.panel.appraisal.design

    def outline(self, design: Design) -> Outline:
        return outline(self.magic, design, self.panel.draft)

    def to(self, design: Design, page: Page | None = None, menu_page: int = AT_CHOICE) -> str:
        return routes.design_page(
            character=self.panel.appraisal.who.id,
            outline=self.outline(design),
            page=page or self.panel.page,
            menu_page=menu_page,
        )

    def _price(self, design: Design) -> str:
        rules = self.panel.appraisal.rules
        level = mana.difficulty(rules, self.magic, design)
        return f"{mana.cost(self.magic, design)} mana in all, needing {sums.level(rules, level)}"

    def _priced(self, prompt: str, listed: Iterable[str], made: Callable[[str], Design]) -> Menu:
        designs = {f"{prompt}: {each}": made(each) for each in listed}
        choices = (
            Choice(n, self.to(d), self._price(d), d == self.design) for n, d in designs.items()
        )
        return Menu(prompt, choices)

    def _skills(self, prompt: str, listed: Iterable[str], made: Callable[[str], Design]) -> Menu:
        trait, designs = self.panel.appraisal.rules.trait, {each: made(each) for each in listed}
        choices = (
            Choice(f"{prompt}: {name}", self.to(each), trait(name).about, each == self.design)
            for name, each in designs.items()
        )
        return Menu(prompt, choices)

    def _modifying(self, kind: DesignKind, what: str) -> Choice:
        design, magic = evolve(self.design, kind=kind, modifies=(what,)), self.magic
        chosen = design == self.design
        if not (self.design.modifies or magic.durations[design.duration].seconds):
            # An instant modifier would be over before its caster could use it.
            lasting = (name for name, span in magic.durations.items() if span.seconds)
            design = evolve(design, duration=next(lasting, design.duration))
        about = modifier_words(magic, design) or "Needs a stronger effect"
        about += f", for {design.duration}" * (design.duration != self.design.duration)
        return Choice(f"{_MODIFYING[kind]} {what}", self.to(design), about, chosen)

    def _purposes(self) -> Iterator[Choice]:
        design, magic = self.design, self.magic
        now = mana.kind_of(magic, design) if design.college else design.kind
        for kind, (label, about) in _PLAIN_KINDS.items():
            to = self.to(evolve(design, kind=kind, modifies=()))
            yield Choice(label, to, about.format(power=magic.effects[design.effect]), kind == now)
        if magic.modifiers:
            for what in dict.fromkeys((*_ROLLS, *self.panel.traits, *design.modifies)):
                yield from (self._modifying(kind, what) for kind in _MODIFYING)

    def _purpose(self) -> Menu:
        choices, page = list(self._purposes()), self.panel.menu_page
        if page == AT_CHOICE:
            page = next((at for at, each in enumerate(choices) if each.chosen), 0) // (
                MENU_SIZE - 1
            )
        return paged_menu("What it does", choices, page, lambda n: self.to(self.design, None, n))

    def what(self) -> list[Menu]:
        design = self.design
        return [
            self._skills("College", self.panel.colleges, lambda it: evolve(design, college=it)),
            self._skills("Realm", self.panel.realms, lambda it: evolve(design, realm=it)),
            self._priced("Effect", self.magic.effects, lambda it: evolve(design, effect=it)),
            self._purpose(),
        ]

    def scope(self) -> list[Menu]:
        design, magic = self.design, self.magic
        sizes = map(str, sorted({*_SIZES, design.size}))
        return [
            self._priced("Lasts", magic.durations, lambda it: evolve(design, duration=it)),
            self._priced(
                "Cast in", magic.casting_times, lambda it: evolve(design, casting_time=it)
            ),
            self._priced("Range", magic.ranges, lambda it: evolve(design, range=it)),
            self._priced("Size", sizes, lambda it: evolve(design, size=int(it))),
        ]


def _prompt(menu: Menu) -> str:
    """A prompt that gives the choice, for a client that drops a selection when values change."""
    chosen = (each.label.removeprefix(f"{menu.prompt}: ") for each in menu.choices if each.chosen)
    return ": ".join([menu.prompt, *chosen])


def designer(panel: Designer) -> Card:
    """One of two pages of menus, under the cost and the roll of the design as it stands."""
    who, design = panel.appraisal.who, panel.appraisal.design
    make = _Menus(panel, mana.require(panel.appraisal.rules))
    if panel.page == "what":
        menus, buttons = make.what(), [Button("Time, range, size", make.to(design, "scope"))]
    else:
        menus, buttons = make.scope(), [Button("Back", make.to(design, "what"))]
    if not panel.unfinished:
        to = routes.open_name_form(character=who.id, outline=make.outline(design))
        buttons.append(Button("Name and keep", to, "primary"))
    title = f"{sums.named(who)} designs {escape(panel.name) or 'a spell'}"
    todo = f"**{escape_message(panel.unfinished)}**" if panel.unfinished else ""
    rows: list[Row] = [evolve(menu, number=n, prompt=_prompt(menu)) for n, menu in enumerate(menus)]
    return Card(_embed(title, panel.appraisal, todo), (*rows, tuple(buttons)), private=True)


def name_form(naming: Naming) -> Form:
    box = Box("name", "Name", naming.name, limit=limits.NAME, required=True, one_line=True)
    to = routes.name_form(character=naming.character, outline=naming.outline)
    return Form("Name the spell", to, (box,))


def designed(result: Designed) -> Card:
    who = result.appraisal.who
    embed = _embed(f"{sums.named(who)} knows {escape(result.name)}", result.appraisal)
    cast = Button("Cast", routes.cast_as(character=who.id, spell=names.tag(result.name)), "primary")
    return Card(embed, (() if result.appraisal.lacking else (cast,),), private=True)


def _name_taken(naming: Naming) -> Card:
    who, design = naming.character, naming.outline
    replace = routes.replace_spell(character=who, outline=design, spell=names.tag(naming.name))
    back = routes.design_page(character=who, outline=design, page="what", menu_page=AT_CHOICE)
    buttons = (
        Button("Another name", routes.open_name_form(character=who, outline=design), "primary"),
        Button("Replace", replace, "danger"),
        Button("Back", back),
    )
    told = "Nothing has been kept yet. Give this spell another name, or replace that one."
    return Card(Embed(f"{escape(naming.name)} is a spell already", told), (buttons,), private=True)


def outcome(result: Designer | Designed | Naming) -> Card:
    """Whichever card `/magic design` or the name's form comes to."""
    if isinstance(result, Naming):
        return _name_taken(result)
    return designed(result) if isinstance(result, Designed) else designer(result)
