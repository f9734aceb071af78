"""A message's facts are keywords that mypy can't check, so this reads them from the source."""

import ast
from pathlib import Path
from string import Formatter

from bot.errors import Rule

ROOT = Path(__file__).parents[2]
MAKERS = {"say", "Refusal", "Forbidden", "Overrulable", "forbid_unless_forced"}


def missing_facts(source):
    """For each message whose template is written in the call: its line, and the facts it lacks."""
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        given = {keyword.arg for keyword in call.keywords}
        if ast.unparse(call.func).split(".")[-1] not in MAKERS or None in given:
            continue
        match call.args:
            case [ast.Constant(str(template))]:
                pass
            case [ast.Attribute(ast.Name("Rule"), name)]:
                template = Rule[name].value
            case _:
                continue
        yield call.lineno, {field for _, field, *_ in Formatter().parse(template) if field} - given


def test_every_message_is_given_its_facts():
    found = {
        (path.name, line): missing
        for path in ROOT.glob("bot/**/*.py")
        for line, missing in missing_facts(path.read_text(encoding="utf-8"))
    }
    assert len(found) > 200
    assert {where: missing for where, missing in found.items() if missing} == {}


def test_a_misspelt_fact_is_found():
    source = "Forbidden(Rule.NO_RANGE, sorce=1)\nsay('{who} waits', how=1)"
    assert list(missing_facts(source)) == [(1, {"source"}), (2, {"who"})]
