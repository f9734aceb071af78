"""`make fuzz`: runs each parser under atheris, a coverage-guided fuzzer.

python -m tests.fuzz [--seconds N] [TARGET ...]

A fault stops it, and its input is left in `.fuzz/`. Mend it, and make the input a test.
"""

import argparse
import subprocess
import sys
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bot"]):
    from tests.fuzz import targets

FOLDER = Path(".fuzz")


def fuzz(name, seconds):
    corpus = FOLDER / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(targets.seeds(name)):
        (corpus / f"seed-{number}").write_bytes(seed)
    flags = {
        "max_total_time": seconds,
        "max_len": 16_384,
        "timeout": 20,
        "rss_limit_mb": 1024,
        "artifact_prefix": f"{FOLDER / name}-",
        "verbosity": 0,
        "print_final_stats": 1,
    }
    arguments = [sys.argv[0], str(corpus), *(f"-{flag}={value}" for flag, value in flags.items())]
    atheris.Setup(arguments, partial(targets.feed, name))
    atheris.Fuzz()


parser = argparse.ArgumentParser()
parser.add_argument("--seconds", type=int, default=300)
parser.add_argument("names", nargs="*", metavar="TARGET", help=", ".join(targets.TARGETS))
asked = parser.parse_args()
if len(asked.names) == 1:
    fuzz(asked.names[0], asked.seconds)
# The fuzzer ends its process when it is done, so each target needs one of its own.
for name in asked.names or targets.TARGETS:
    print(f"== {name}", flush=True)
    command = [sys.executable, "-m", "tests.fuzz", "--seconds", str(asked.seconds), name]
    if status := subprocess.call(command):
        sys.exit(status)
