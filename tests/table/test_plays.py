import pytest

from tests.table import plays

PLAYS = [
    pytest.param(ruleset, lines, id=f"{path.stem}: {title[:60]}")
    for path in sorted(plays.FOLDER.glob("*.txt"))
    for title, ruleset, lines in plays.read(path.read_text(encoding="utf-8"))
]


@pytest.mark.parametrize(("ruleset", "lines"), PLAYS)
async def test_play(server, ruleset, lines):
    await server.gm("campaign start", name="Play", ruleset=ruleset)
    await plays.perform(server, lines)


@pytest.mark.parametrize(
    "claim",
    [
        *("= Result: 2", "= Result: none", "= refused", "= says Bow", "= wounds Hob: Lethal Minor"),
        *("= offers Redo", "= pings gm"),
    ],
)
async def test_a_false_claim_fails(table, claim):
    with pytest.raises(AssertionError, match="At: "):
        await plays.perform(table, ["ann> sheet Name: Hob", "ann> /roll dice:+1", claim])
