"""What the rules need to know of any kind of magic when nobody is casting."""


class MagicRules:
    """The base of each kind's data. The defaults suit a kind that has none of these."""

    @property
    def casting_attributes(self) -> tuple[str, ...]:
        """The attributes among which a caster chooses one to cast with."""
        return ()

    @property
    def casting_skills(self) -> tuple[str, ...]:
        """The skills that drained magic penalises on every roll, spell or not."""
        return ()
