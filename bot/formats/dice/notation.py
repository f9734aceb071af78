"""Reads what follows `/roll`. Whatever could mean two things is refused, at the place."""

from attrs import evolve

from bot import limits
from bot.errors import Refusal
from bot.formats.dice.cursor import Cursor, Span, pattern
from bot.formats.dice.dashes import starts_comment
from bot.formats.dice.instructions import Instructions
from bot.formats.dice.pools import DICE, TOO_MANY, read_pool
from bot.formats.dice.preamble import read_preamble, unwrap
from bot.formats.dice.remarks import read_remarks
from bot.formats.dice.vocabulary import VERSUS, Vocabulary
from bot.formats.names import Names, tidy
from bot.formats.numbers import LARGEST
from bot.rules.dice.analysis import bare, largest, on_the_ladder
from bot.rules.dice.expression import (
    Brackets,
    Expression,
    LadderWord,
    Operand,
    Operator,
    Step,
    TraitName,
)
from bot.rules.dice.pools import FUDGE, Pool
from bot.rules.dice.rolls import TRAIT_DICE
from bot.rules.model.ruleset import Ladder

_TRAIT_ROLL = Step("+", Pool(TRAIT_DICE, FUDGE))
_OPERATORS: dict[str, Operator] = {
    "+": "+",
    "-": "-",
    "*": "*",
    "/": "/",
    "plus": "+",
    "minus": "-",
}

_NO_MATHS = pattern(rf"\s*(?:$|#|{VERSUS})")
_SIGNS = pattern(r"[\s+-]*")
_OPERATOR = pattern(r"\s*([-+*]|/(?!/)|(?:plus|minus)\b(?=\s*\d))")
_NUMBER = pattern(r"\d+")
_LETTER = pattern(r"[a-z]|[^\x00-\x7f]")
_OPEN = pattern(r"\(")
_CLOSE = pattern(r"\s*\)")
_SPACE = pattern(r"[\s,:]*")
_LABEL = pattern(rf"\s*(?:\[(?![\s\d+-]+\])([^\[\]]*)\]|\((?!{VERSUS}|df\))([^()\d+*]+)\))")
_RESTATED = pattern(r"\s*[(\[]\s*([+-]?\d+)\s*[)\]]")
_REMARKS = pattern(rf"\s*(?:$|#|(?<=\s){VERSUS})")
_PLAINLY_ENDS = pattern(r"\s*(?:$|[+*)]|-[\s\d]|[kd][hl]\d)|!")
_DICE_NEXT = pattern(r"[\s:]+\d+d[\df%]")
_MODIFIER = pattern(r"\s*([1-9]\d{0,8})(?=\s*(?:$|[+*)]|-[\s\d]))")
_PENALTY = pattern(r"\s*-\s*\d+\s*(?:$|[-+*/])")
_HYPHEN = pattern(r"-[^\s\d]")


def parse(typed: str, ladder: Ladder, traits: Names = ()) -> Expression:
    """The roll that was typed. Without dice of its own it is 4dF plus whatever was."""
    if len(typed) > limits.EXPRESSION_LENGTH:
        raise Refusal(
            "That roll has {length} characters, and the limit is {limit}. Shorten it.",
            length=len(typed),
            limit=limits.EXPRESSION_LENGTH,
        )
    return _Parser(unwrap(typed), ladder, traits).expression()


class _Parser:
    def __init__(self, cursor: Cursor, ladder: Ladder, traits: Names) -> None:
        self.cursor = cursor
        self.vocabulary = Vocabulary(cursor, ladder, traits)
        self.traits: dict[str, None] = {}
        self.repeats = 1
        self.dice = 0
        # Titles and labels are checked once all the dice are known. True if it names something.
        self.unchecked: list[tuple[Span, bool]] = []

    def expression(self) -> Expression:
        cursor = self.cursor
        self.repeats, titled = read_preamble(cursor, self.vocabulary)
        title = self.words(titled, naming=True) if titled else ""
        steps: list[Step] = []
        if self.opens_with_maths():
            self.sum(steps, 0)
        if not self.dice and cursor.sees(_DICE_NEXT):
            steps = self.dice_after_name(steps)
        if not self.dice:
            steps.insert(0, _TRAIT_ROLL)
            self.dice = TRAIT_DICE
        difficulty, comment = None, ""
        if self.unchecked or cursor.at < len(cursor.text):
            self.following_name(steps)
            instructions = Instructions(cursor, tuple(steps))
            for span, naming in self.unchecked:
                instructions.check(*span, naming)
            difficulty, comment = read_remarks(cursor, self.vocabulary, instructions)
        done = tuple(steps)
        if largest(done) > LARGEST:
            raise Refusal(
                "That roll could pass the limit of {limit:,}. Use smaller numbers.", limit=LARGEST
            )
        return Expression(
            done,
            self.repeats,
            f"{title} {comment}".strip(),
            difficulty,
            tuple(self.traits),
            on_the_ladder(done),
            self.dice,
        )

    def opens_with_maths(self) -> bool:
        cursor = self.cursor
        if cursor.text.startswith("-", cursor.at):
            return not starts_comment(cursor, self.vocabulary, [_TRAIT_ROLL])
        return not cursor.sees(_NO_MATHS) or bool(self.vocabulary.whole(cursor.at))

    def sum(self, steps: list[Step], depth: int, operator: Operator | None = "+") -> None:
        while operator:
            steps.append(self.step(operator, depth))
            operator = self.operator(steps, depth)

    def operator(self, steps: list[Step], depth: int) -> Operator | None:
        cursor = self.cursor
        if not (found := cursor.sees(_OPERATOR)):
            return None
        doubtful = found[1] == "-" and not depth and not cursor.sees(_PENALTY)
        if doubtful and starts_comment(cursor, self.vocabulary, steps):
            return None
        cursor.at = found.end()
        return _OPERATORS[found[1].lower()]

    def step(self, operator: Operator, depth: int) -> Step:
        cursor = self.cursor
        # Most steps are a small number alone, which needs none of the checks below.
        if modifier := cursor.take(_MODIFIER):
            return Step(operator, int(modifier[1]))
        signs = cursor.take(_SIGNS)
        at = cursor.at
        operand = self.operand(depth)
        if operator == "/" and operand == 0:
            raise cursor.refusal("Nothing can be divided by zero. Use another number.", at)
        if signs and signs[0].count("-") % 2:
            if operator in "+-":
                operator = "-" if operator == "+" else "+"
            else:
                operand = Brackets((Step("-", operand),))
        label = cursor.take(_LABEL)
        if not label:
            return Step(operator, operand)
        span = label.span(label.lastindex or 0)
        return Step(operator, operand, self.words(span, naming=not isinstance(operand, Pool)))

    def words(self, span: Span, *, naming: bool) -> str:
        """A title or a label. Square brackets mark one as that and no more."""
        start, end = span
        if not self.cursor.text.endswith("[", 0, start):
            self.unchecked.append((span, naming))
        return tidy(self.cursor.typed[start:end])

    def operand(self, depth: int) -> Operand:
        cursor = self.cursor
        at = cursor.at
        if dice := cursor.sees(DICE):
            if self.name_outruns(dice.end()):
                return self.word()
            cursor.at = dice.end()
            pool = read_pool(cursor, dice)
            self.dice += pool.count
            if self.dice * self.repeats > limits.DICE:
                raise cursor.refusal(TOO_MANY, at, limit=limits.DICE)
            return pool
        if number := cursor.sees(_NUMBER):
            if self.name_outruns(number.end()):
                return self.word()
            cursor.at = number.end()
            return cursor.number(number, 0)
        if self.vocabulary.whole(at):
            return self.word()
        if cursor.take(_OPEN):
            return self.brackets(at, depth + 1)
        if cursor.sees(_LETTER):
            return self.word()
        raise cursor.refusal("Dice, a number or a trait should come here, as in `4dF+2`.")

    def name_outruns(self, end: int) -> bool:
        """Whether what looks like a number or dice only begins a name, as in `3D Printing`."""
        if _PLAINLY_ENDS.match(self.cursor.text, end):
            return False
        found = self.vocabulary.whole(self.cursor.at)
        return bool(found and found[1] > end)

    def brackets(self, at: int, depth: int) -> Brackets:
        if depth > limits.BRACKETS:
            raise self.cursor.refusal(
                "That is past the limit of {limit} levels of brackets. Use fewer.",
                at,
                limit=limits.BRACKETS,
            )
        steps: list[Step] = []
        self.sum(steps, depth)
        if self.cursor.take(_CLOSE):
            return Brackets(tuple(steps))
        if ")" in self.cursor.text[self.cursor.at :]:
            raise self.cursor.refusal("An operator or `)` should come here. Labels go in `[ ]`.")
        raise self.cursor.refusal("This bracket is never closed. Add a `)`, or remove it.", at)

    def word(self) -> TraitName | LadderWord:
        word = self.vocabulary.take()
        if isinstance(word, TraitName):
            self.traits[word.name] = None
        elif (restated := self.cursor.sees(_RESTATED)) and int(restated[1]) == word.level:
            self.cursor.at = restated.end()
        return word

    def dice_after_name(self, steps: list[Step]) -> list[Step]:
        """`Sword: 4dF` is read as `4dF Sword` is."""
        word = steps[0].operand
        if steps != [Step("+", word)] or not isinstance(word, TraitName):
            return steps
        self.cursor.take(_SPACE)
        self.traits.clear()
        rest: list[Step] = []
        self.sum(rest, 0)
        if bare(rest):
            self.traits[word.name] = None
            return rest + steps
        return [*rest[:-1], evolve(rest[-1], label=rest[-1].label or word.name)]

    def following_name(self, steps: list[Step]) -> None:
        """A whole name after bare dice is added to them. After a modifier it only labels that."""
        cursor, vocabulary = self.cursor, self.vocabulary
        before = cursor.at
        cursor.take(_SPACE)
        at, cursor.at = cursor.at, before
        if not (found := vocabulary.whole(at)):
            return
        word, end = found
        last = steps[-1]
        if bare(steps):
            # `Sword-swallowing` is a comment, where `Sword-1` and `Sword-Fitness` are sums.
            hyphenated = _HYPHEN.match(cursor.text, end) and not vocabulary.whole(end + 1)
            if vocabulary.ends_phrase(end) and not hyphenated:
                cursor.at = at
                self.sum(steps, 0)
        elif _REMARKS.match(cursor.text, end) and not last.label:
            if isinstance(word, TraitName) and not isinstance(last.operand, TraitName):
                steps[-1], cursor.at = evolve(last, label=word.name), end
            elif isinstance(word, LadderWord) and last == Step(*_signed(word.level)):
                steps[-1], cursor.at = evolve(last, operator="+", operand=word), end


def _signed(number: int) -> tuple[Operator, int]:
    return "-" if number < 0 else "+", abs(number)
