"""One line of the benchmark's table, and how work is timed."""

from statistics import median
from time import perf_counter

from attrs import frozen


@frozen
class Row:
    work: str
    ours: str
    beside: str
    result: str
    holds: bool


def seconds(work, times):
    start = perf_counter()
    for _ in range(times):
        work()
    return (perf_counter() - start) / times


def side_by_side(ours, theirs, times, rounds=9):
    """Each one's median over rounds that alternate, so that both meet the same noise."""
    pairs = [(seconds(ours, times), seconds(theirs, times)) for _ in range(rounds)]
    return tuple(map(median, zip(*pairs, strict=True)))


def shown(time):
    return f"{time * 1e6:.0f} µs" if time < 1e-3 else f"{time * 1e3:.2f} ms"
