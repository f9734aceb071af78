"""Runs fudgebot against a stand-in for Discord: `launcher.py PORT SCRIPT [ARGUMENT ...]`.

It imports nothing of the project, so it can start a copy that is installed anywhere.
"""

import runpy
import sys

import discord
import yarl

HOST = "127.0.0.1"
PORT = int(sys.argv[1])


def stay_on_loopback(event, arguments):
    """Should discord.py ever move the addresses below, fail rather than call the real Discord."""
    if event == "socket.getaddrinfo" and arguments[0] != HOST:
        raise RuntimeError(f"A test tried to look up {arguments[0]}")
    if event == "socket.connect" and arguments[1] != (HOST, PORT):
        raise RuntimeError(f"A test tried to connect to {arguments[1]}")


sys.addaudithook(stay_on_loopback)
discord.http.Route.BASE = f"http://{HOST}:{PORT}/api/v10"
discord.Asset.BASE = f"http://{HOST}:{PORT}/cdn"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{PORT}/gateway")

sys.argv = sys.argv[2:]
runpy.run_path(sys.argv[0], run_name="__main__")
