"""Runs a script, such as the installed `cheatdice`, with discord.py pointed at loopback.

Usage: launch.py PORT SCRIPT [ARGUMENT…]
"""

import runpy
import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

if __name__ == "__main__":
    port, sys.argv = int(sys.argv[1]), sys.argv[2:]
    Route.BASE = f"http://127.0.0.1:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    assert yarl.URL(Route("GET", "/users/@me").url).host == "127.0.0.1"
    runpy.run_path(sys.argv[0], run_name="__main__")
