"""Starts the launcher by forking a process that has done the imports, which is most of a start.

Run as a script, this is that process. Each bot is still a process of its own, from its command
line to the interpreter's exit.
"""

import asyncio
import atexit
import gc
import importlib
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import tempfile
from functools import cache


@cache
def _parent(path):
    ours, theirs = socket.socketpair()
    parent = subprocess.Popen(
        [sys.executable, "-P", __file__, str(theirs.fileno())],
        env={"PYTHONPATH": path},
        stdin=subprocess.DEVNULL,
        pass_fds=[theirs.fileno()],
    )
    theirs.close()
    atexit.register(lambda: (ours.close(), parent.wait()))
    return ours


class Forked:
    """As much of `asyncio.subprocess.Process` as the tests use."""

    returncode = None

    @classmethod
    async def start(cls, arguments, cwd, env):
        self, request = cls(), json.dumps([arguments, cwd, env], default=str).encode()
        (output, its_output), (news, its_news) = socket.socketpair(), socket.socketpair()
        with its_output, its_news:
            given = [its_output.fileno(), its_news.fileno()]
            socket.send_fds(_parent(env["PYTHONPATH"]), [request + b"\n"], given)
        self.stdout, self._output = await asyncio.open_connection(sock=output)
        self._news, self._hold = await asyncio.open_connection(sock=news)
        self.pid = int(await self._news.readline())
        return self

    def send_signal(self, how):
        if self.returncode is None:
            os.kill(self.pid, how)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    async def wait(self):
        if self.returncode is None:
            self.returncode = int(await self._news.readline())
            self._output.close()
            self._hold.close()
        return self.returncode


def _warm_up():
    """Does once what every start would: the imports, the emojis' art and the records' codecs."""
    importlib.import_module("bot.cli")
    importlib.import_module("bot.client")
    from bot.discord_io import emojis
    from bot.formats import rulesets
    from bot.play.actions.kinds import ActionRecord
    from bot.store import journal, records

    rulesets.load()
    for picture in emojis.PICTURES:
        emojis.art(picture)
    for kind in (*records.KINDS, journal.Entry, ActionRecord):
        records._converter.get_structure_hook(kind)
        records._converter.get_unstructure_hook(kind)
    gc.freeze()


def _watch(child, news):
    """Reports the exit status. The id stays the child's until the test lets go of it."""
    try:
        os.write(news, b"%d\n" % child)
        end = os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
        os.write(
            news, b"%d\n" % (end.si_status if end.si_code == os.CLD_EXITED else -end.si_status)
        )
        os.read(news, 1)
    finally:
        os.waitpid(child, 0)
        os._exit(0)


def _serve(requests):
    """Returns only in a new child, with its request."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        request, given, *_ = socket.recv_fds(requests, 1 << 16, 2)
        if not request:
            os._exit(0)
        while not request.endswith(b"\n"):
            request += requests.recv(1 << 16)
        output, news = given
        if not os.fork():
            requests.close()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            if child := os.fork():
                os.close(output)
                _watch(child, news)
            os.dup2(output, 1)
            os.dup2(output, 2)
            return json.loads(request)
        os.close(output)
        os.close(news)


if __name__ == "__main__":
    _warm_up()
    sys.argv, folder, settings = _serve(socket.socket(fileno=int(sys.argv[1])))
    os.chdir(folder)
    os.environ.update(settings)
    tempfile.tempdir = None
    runpy.run_path(sys.argv[0], run_name="__main__")
