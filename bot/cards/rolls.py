"""The card that collects the rolls of a group check, and a user's list of macros."""

from bot.cards import routes
from bot.cards.card import DESCRIPTION_SIZE, Button, Card, Embed
from bot.cards.pages import listed
from bot.cards.parts import sums
from bot.cards.text import chunks, clip, escape, signed
from bot.play.rolls.group_checks import Answer, GroupCheck
from bot.play.rolls.macros import Macros


def _answer(result: GroupCheck, answer: Answer) -> str:
    name, roll = f"**{sums.named(answer.who)}**", answer.roll
    if roll is None:
        return f"{name} has rolled" if answer.rolled else f"{name} is still to roll"
    verdict = "" if roll.difficulty is None else " succeeds" if roll.margin >= 0 else " fails"
    return f"{name}{verdict}: {sums.itemised(result.rules, roll.result)}"


def group_check(result: GroupCheck) -> Card:
    title = f"Roll {escape(result.trait)}"
    if result.difficulty is not None:
        title += f" vs {sums.level(result.rules, result.difficulty)}"
    lines = [_answer(result, answer) for answer in result.answers]
    if len(chunks(lines, DESCRIPTION_SIZE)) > 1:
        lines = [
            f"{clip(sums.named(a.who), 60)}: {signed(a.roll.result.total) if a.roll else '…'}"
            for a in result.answers
        ]
    footer = "Only the GM sees the results" if result.blind else ""
    embed = Embed(title, "\n".join(lines), footer=footer)
    if result.private:
        return Card(embed, private=True)
    check, buttons = result.entry, []
    if not all(answer.rolled for answer in result.answers):
        buttons.append(Button("Roll", routes.roll_check(check), "primary"))
        buttons.append(Button("Roll the rest", routes.roll_the_rest(check)))
    if result.blind:
        buttons.append(Button("Details", routes.check_details(check)))
    elif any(answer.rolled for answer in result.answers):
        buttons.append(Button("Fudge point", routes.check_fudge_menu(check)))
    return Card(embed, (tuple(buttons),), entry=check)


def macros(result: Macros) -> Card:
    lines = (f"**{escape(name)}**: {escape(text)}" for name, text in result.saved.items())
    return listed("Your macros", lines, result.page, routes.macros_page)
