import subprocess
import sys
from pathlib import Path


def test_the_type_checker_catches_each_wrong_call():
    command = [sys.executable, "-m", "mypy", "--module", "tests.types.mistakes"]
    checked = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
