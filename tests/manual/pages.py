"""The manual's generated pages. `make docs` writes them, and a test checks that it has."""

from pathlib import Path

import discord
from discord import app_commands

from bot.client import COGS
from bot.formats import rulesets

DOCS = Path(__file__).parents[2] / "docs"

_KINDS = {
    discord.AppCommandOptionType.integer: "number",
    discord.AppCommandOptionType.boolean: "True or False",
    discord.AppCommandOptionType.attachment: "file",
    discord.AppCommandOptionType.user: "member",
}
_GENERATED = "<!-- Written by `make docs` from {}. Change that, not this. -->"


def offered():
    """Every slash command, by its full name."""
    found = (command for cog in COGS for command in cog().walk_app_commands())
    commands = {c.qualified_name: c for c in found if isinstance(c, app_commands.Command)}
    return dict(sorted(commands.items()))


def commands():
    lines = [
        "# Commands",
        _GENERATED.format("the cogs"),
        "",
        "An option in [brackets] may be left out. One that names something offers a list as you",
        "type, and also takes typed text. A member's context menu has Sheet, under Apps.",
    ]
    for name, command in offered().items():
        lines += ["", f"## /{name}", "", f"{command.description}."]
        if command.parameters:
            lines += ["", "| Option | Meaning |", "|---|---|"]
        for option in command.parameters:
            shown = option.display_name if option.required else f"[{option.display_name}]"
            kind = f" ({_KINDS[option.type]})" if option.type in _KINDS else ""
            lines.append(f"| `{shown}`{kind} | {option.description} |")
    return "\n".join(lines) + "\n"


def _grouped(rows_of):
    """Each row once, under the rulesets that have it."""
    having = {}
    for name in rulesets.names():
        for row in rows_of(rulesets.load(name)):
            having.setdefault(row, []).append(name)
    groups = {}
    for row, names in having.items():
        everywhere = len(names) == len(rulesets.names())
        groups.setdefault("Every ruleset" if everywhere else ", ".join(names), []).append(row)
    return sorted(groups.items(), key=lambda group: group[0] != "Every ruleset")


def _options(rules):
    for name, option in rules.options.items():
        values = ", ".join(option.choices) or "a number for each level"
        yield f"| `{name}` | {values} | {option.default} | {option.about} |"


def _rulings(rules):
    for topic, page in rules.procedures.items():
        yield from (f"| {topic} | {ruling} |" for ruling in page.rulings)
    for name, feature in {**rules.gifts, **rules.faults}.items():
        if feature.ruling:
            yield f"| {name} | {feature.ruling} |"


def rulings():
    lines = [
        "# Rules and rulings",
        _GENERATED.format("ruledata"),
        "",
        "`/rules` explains each rule in Discord, from the data that play uses. This page lists the",
        "rulesets, their options, and our rulings: what we decided where a source is silent,",
        "incomplete or at odds with itself. [House rules](house-rules.md) can change the numbers.",
        "",
        "| Ruleset | What it is | After |",
        "|---|---|---|",
    ]
    for rules in map(rulesets.load, rulesets.names()):
        lines.append(f"| `{rules.name}` | {rules.about} | {rules.credit} |")
    lines += ["", "## Options", "", "A GM sets one with `/campaign option`."]
    for heading, rows in _grouped(_options):
        lines += ["", f"### {heading}", "", "| Option | Values | At first | Meaning |"]
        lines += ["|---|---|---|---|", *rows]
    lines += ["", "## Our rulings"]
    for heading, rows in _grouped(_rulings):
        lines += ["", f"### {heading}", "", "| Topic | Ruling |", "|---|---|", *rows]
    return "\n".join(lines) + "\n"


PAGES = {"commands.md": commands, "rulings.md": rulings}

if __name__ == "__main__":
    for page, write in PAGES.items():
        (DOCS / page).write_text(write(), encoding="utf-8")
