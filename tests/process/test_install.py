"""Each way of installing it gives a bot that plays a fight, away from the checkout."""

import json
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.process import fight
from tests.process.running import ROOT, environment
from tests.process.standin import TOKEN

TOOLS = Path(sysconfig.get_path("scripts"))
UV = TOOLS / "uv"


def call(*command, cwd, **settings):
    done = subprocess.run(
        command, cwd=cwd, env=environment(**settings), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A copy of the project as it now stands, committed or not."""
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "data", "dist")
    copy = shutil.copytree(ROOT, tmp_path / "source", ignore=unwanted)
    shutil.copy(ROOT / ".gitignore", copy)
    return copy


def installed(requirement, home):
    venv = home / "venv"
    call(UV, "venv", "--python", sys.executable, venv, cwd=home)
    call(UV, "pip", "install", "--python", venv, requirement, cwd=home)
    return venv


async def plays(discord, starting):
    async with starting as bot:
        await bot.says("Invite the bot")
        await fight.play(discord)
        assert await bot.stop() == 0


async def test_from_a_wheel(discord, start, source, tmp_path):
    call(UV, "build", "--python", sys.executable, cwd=source)  # the sdist, and a wheel from that
    (wheel,) = source.glob("dist/*.whl")
    venv = installed(wheel, tmp_path)
    shutil.rmtree(source)

    await plays(discord, start("run", venv=venv))
    (packaged,) = venv.glob("lib/*/site-packages/ruledata")
    assert data_files(packaged) == data_files(ROOT / "ruledata")
    async with start("practice", venv=venv) as bot:
        assert await bot.ends() == 78
    assert "needs the `practice` extra" in bot.output


def data_files(folder):
    return {file.relative_to(folder) for file in folder.rglob("*.toml")}


async def test_from_a_git_url(discord, start, source, tmp_path):
    git = ("git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false")
    for command in (("init",), ("add", "."), ("commit", "--no-verify", "--message", "Copy")):
        call(*git, *command, cwd=source)
    venv = installed(f"fudgebot[practice] @ git+{source.as_uri()}", tmp_path)
    shutil.rmtree(source)

    await plays(discord, start("run", venv=venv))
    async with start("practice", "--no-browser", venv=venv) as bot:
        await bot.says("The practice table is at")
        assert await bot.stop() == 0


def test_hadolint_passes_the_dockerfile():
    assert call(TOOLS / "hadolint", "--failure-threshold", "style", "Dockerfile", cwd=ROOT) == ""


def instructions():
    lines = (ROOT / "Dockerfile").read_text().replace("\\\n", " ").splitlines()
    return [line.split(maxsplit=1) for line in lines if line and not line.startswith("#")]


def replay(image, venv):
    """Follows the Dockerfile with the folder `image` as its root and `venv` as its Python.

    Returns the last value of each instruction. Steps that aren't pip's need a real container.
    """
    sent = (ROOT / ".dockerignore").read_text().splitlines()
    last = {}
    for instruction, rest in instructions():
        last[instruction] = rest
        folder = image / last.get("WORKDIR", "").lstrip("/")
        folder.mkdir(parents=True, exist_ok=True)
        if instruction == "COPY":
            *patterns, target = rest.split()
            for pattern in patterns:
                assert f"!{pattern}" in sent, f".dockerignore hides {pattern}"
                for path in ROOT.glob(pattern) if "*" in pattern else [ROOT / pattern]:
                    (shutil.copytree if path.is_dir() else shutil.copy)(path, folder / target)
        elif instruction == "RUN" and rest.startswith("pip "):
            call(venv / "bin/python", "-m", *shlex.split(rest), cwd=folder, PIP_COMPILE="no")
    return last


async def test_the_dockerfile_replayed_without_an_engine(discord, start, tmp_path):
    image, venv = tmp_path / "image", tmp_path / "venv"
    call(UV, "venv", "--seed", "--python", sys.executable, venv, cwd=tmp_path)
    last = replay(image, venv)
    shutil.rmtree(image / "src")

    assert last["USER"].split(":")[0] not in ("0", "root")
    assert last["ENV"] == f"FUDGEBOT_DATA={last['VOLUME']}"
    assert json.loads(last["ENTRYPOINT"]) == ["fudgebot"]
    volume, secret = image / last["VOLUME"].lstrip("/"), tmp_path / "secret"
    secret.write_text(TOKEN + "\n")
    settings = {"FUDGEBOT_DATA": volume, "DISCORD_TOKEN": None, "DISCORD_TOKEN_FILE": secret}
    await plays(discord, start(*json.loads(last["CMD"]), venv=venv, **settings))
    assert (volume / "fudgebot.db").is_file()


def test_make_names_a_python_that_is_too_old(source):
    old = source / "python3.10"
    pretend = "import sys; sys.version_info = (3, 10, 0); exec(sys.argv[2])"
    old.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-c", pretend])} "$@"\n')
    old.chmod(0o755)
    made = subprocess.run(
        ["make", "test", f"PYTHON={old}"],
        cwd=source,
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert made.returncode != 0
    assert made.stderr.startswith("fudgebot needs Python 3.11 or newer.")
    assert not (source / ".venv").exists()
