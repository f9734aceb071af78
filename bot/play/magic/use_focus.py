"""`/cast` with no target, under magic by domains: a focus is used for a purpose."""

from bot import limits
from bot.errors import Refusal
from bot.formats import names, numbers
from bot.play import options
from bot.play.actions.kinds import UseFocus
from bot.play.actions.performing import Report, perform
from bot.play.context import GameContext
from bot.rules.magic import domains, foci
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset


def focus_named(rules: Ruleset, typed: str, *, for_a_purpose: bool) -> str | None:
    """The focus that is meant, if any. A spell that needs a target is never taken for its focus."""
    if not (usable := foci.usable(rules)):
        return None
    spells = domains.require(rules).spells
    physical = {n: s.focus for n, s in spells.items() if s.focus in usable and s.does == "harm"}
    physical = {name: focus for name, focus in physical.items() if not usable[focus].ethereal}
    if spell := names.exact(typed, spells):
        return physical.get(spell)
    found = names.exact(typed, usable) or (for_a_purpose and names.match(typed, usable))
    return found or physical.get(names.match(typed, spells) or "")


async def use_focus(
    game: GameContext,
    caster: Character,
    focus: str,
    *,
    purpose: str | None,
    difficulty: str | None,
    modifier: int,
    dice: str | None,
    force: bool,
) -> Report:
    if len(purpose or "") > limits.PURPOSE:
        raise Refusal("A `purpose` has at most {most} characters. Shorten it.", most=limits.PURPOSE)
    action = UseFocus(
        actor=caster.id,
        focus=focus,
        purpose=names.tidy(purpose or ""),
        difficulty=numbers.read_difficulty(difficulty, game.rules.ladder) if difficulty else None,
        modifier=options.modifier(modifier),
        force=game.allow_force(force),
    )
    return await perform(game, action, [caster], dice)
