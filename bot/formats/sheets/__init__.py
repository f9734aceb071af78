"""Reads and writes character sheets, as text and as JSON. docs/sheets.md describes the layouts.

Text is read in four steps, which `text_reader` runs:

1. `sections` sorts lines under `headings`, strips `markup`, and reads `factors` and `tables`.
2. `lone_levels` joins a line that holds only levels to the names that it rates.
3. `traits`, `list_entries` and `gear` read each line, unless it is a form's `boilerplate`.
4. `normalise` spells names as the ruleset does, and applies the limits in `checks`.

`quoting` and `tokens` cut text up for these steps. `json_export` and `foundry` read JSON, and join
in at step 4. `text_writer` writes the standard text, and `json_export` the JSON. `spares`
names the gear that is carried among the items.
"""

import re

from bot.errors import Refusal
from bot.formats.files import check_size, plain_lines, read_json
from bot.formats.sheets.checks import check_sheet
from bot.formats.sheets.foundry import is_actor, read_actor
from bot.formats.sheets.headings import TEXT_PARTS
from bot.formats.sheets.json_export import export_sheet, read_export
from bot.formats.sheets.normalise import Reading
from bot.formats.sheets.text_reader import read_text
from bot.formats.sheets.text_writer import write_parts, write_sheet
from bot.rules.model.ruleset import Ruleset

__all__ = ["TEXT_PARTS", "check_sheet", "export_sheet", "read_sheet", "write_parts", "write_sheet"]

_FENCED = re.compile(r"```(?:[a-z]*\n)?(.*)```", re.DOTALL)
_COMMENT = re.compile(r"(?m)^[ \t]*+(?://|#).*")
_JSON = re.compile(r'\{|\[\s*[\[{"]')


def read_sheet(text: str, rules: Ruleset) -> Reading:
    """Reads the standard text, a looser layout, our own export or a Foundry actor."""
    check_size(len(text))
    text = plain_lines(text)
    if fenced := _FENCED.fullmatch(text.strip()):
        text = fenced[1]
    uncommented = _COMMENT.sub("", text)
    if not _JSON.match(uncommented.lstrip()):
        return read_text(text, rules)
    data = read_json(uncommented)
    if isinstance(data, list) and len(data) == 1:
        data = data[0]
    if not isinstance(data, dict) or "name" not in data or "characters" in data:
        raise Refusal(
            "That JSON isn't one character with a `name`. Send a file from `/character export`, "
            "or take a whole campaign to `/campaign import`."
        )
    return read_actor(data, rules) if is_actor(data) else read_export(data, rules)
