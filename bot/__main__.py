"""`python -m bot` is the `fudgebot` command."""

import sys

from bot.cli import main

sys.exit(main())
