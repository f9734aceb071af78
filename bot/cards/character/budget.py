"""How a new character stands against the creation budget."""

from bot.cards.card import Field, fields
from bot.cards.text import counted, escape, some
from bot.play.character.views import SheetView
from bot.rules.model.progress import PointBuy


def budget_fields(view: SheetView) -> list[Field]:
    budget, creation, lines = view.budget, view.rules.creation, []
    over = any(each.spent > each.allowed for each in budget.allowances)
    # What is unspent in one allowance may be paying for another, and then it isn't left.
    pooled = over and isinstance(creation, PointBuy) and creation.free_trade
    for each in budget.allowances:
        left, line = each.allowed - each.spent, f"{each.what.capitalize()}: {each.spent}"
        if left < 0 and budget.legal:
            line += f" ({each.allowed} free, {-left} by trading)"
        elif left < 0:
            line += f" of {each.allowed} ({-left} over)"
        else:
            line += f" of {each.allowed}" + (f" ({left} left)" if left and not pooled else "")
        lines.append(line)
    if budget.over_slots:
        lines.append(f"Too high for the slots: {some(list(map(escape, budget.over_slots)))}")
    if budget.faults_spare > 0:
        lines.append(f"{counted(budget.faults_spare, 'fault')} can still buy more.")
    if budget.faults_spare < 0:
        lines.append(f"Needs {counted(-budget.faults_spare, 'more fault')}.")
    if budget.legal:
        lines.append("Within the budget.")
    elif over or budget.over_slots:
        lines.append("**Over the budget**, which a GM may allow.")
    else:
        lines.append("Not yet complete.")
    return fields("Creation budget", lines)
