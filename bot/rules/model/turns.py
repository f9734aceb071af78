"""Time in a fight. Whatever lasts some turns stores when it ends, so Next changes no sheet."""

from attrs import frozen


@frozen
class TurnStamp:
    """A point in a fight: turn number `count` of the combatant with the id `whose`."""

    fight: int
    whose: int | None  # None counts rounds
    count: int


@frozen
class Turn:
    fight: int
    round: int = 1
    number: int = 0  # counts every Next, so that a button can tell that it is stale
    current: int | None = None
    reached: tuple[int, ...] = ()  # whose turn has come this round, taken or passed over
    delayed: tuple[int, ...] = ()  # of those, who has put theirs off
    sharing: tuple[int, ...] = ()  # the mob whose turn it is

    def stamp(self, whose: int | None, later: int = 0) -> TurnStamp:
        """The present moment, or one `later` turns on, counted in that combatant's turns."""
        count = self.round if whose is None else self.round - 1 + (whose in self.reached)
        return TurnStamp(self.fight, whose, count + later)

    def since(self, stamp: TurnStamp) -> int:
        """How many times that turn has come round since the stamp; negative before it."""
        return self.stamp(stamp.whose).count - stamp.count

    def is_on(self, whose: int | None) -> bool:
        """Whether that combatant's turn has begun and isn't over, as one that was put off isn't."""
        return whose in (self.current, *self.sharing, *self.delayed)
