"""What lands on a character's tracks in an action, with every roll already settled."""

from attrs import frozen

from bot.rules.model.tracks import Lethality, WoundDetails


@frozen
class Hit:
    """A damage factor on its way to a track."""

    target: int
    damage_factor: int
    lethality: Lethality
    details: WoundDetails
    fight: int | None  # that the target was in
    eased: bool = False  # a Fudge point makes it one level lower


@frozen
class LifeGained:
    """Borrowed life, which absorbs later hits."""

    target: int
    amount: int


Landing = Hit | LifeGained
