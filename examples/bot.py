"""Plays Dragon Maze over the socket.  Usage: python3 bot.py [ws://127.0.0.1:3000/ws] [LEVEL]"""

import asyncio
import json
import sys
from collections import deque

import websockets

STEPS = {"w": (-1, 0), "s": (1, 0), "a": (0, -1), "d": (0, 1)}


def choose(board):
    """The first step of a shortest way to the goal, or a wait if the dragon bars it."""
    rows = board["rows"]
    goals = {(goal["row"], goal["col"]) for goal in board["goals"]}
    start = (board["player"]["row"], board["player"]["col"])
    queue, seen = deque([(start, None)]), {start}
    while queue:
        (row, col), first = queue.popleft()
        if (row, col) in goals:
            return first
        for key, (down, right) in STEPS.items():
            r, c = row + down, col + right
            inside = 0 <= r < len(rows) and 0 <= c < len(rows[r])
            if inside and rows[r][c] not in "+-|D" and (r, c) not in seen:
                seen.add((r, c))
                queue.append(((r, c), first or key))
    return "f"


async def play(url="ws://127.0.0.1:3000/ws", level="first-maze"):
    async with websockets.connect(url) as socket:
        await socket.send(json.dumps({"type": "start", "level": level, "name": "Python"}))
        async for frame in socket:
            message = json.loads(frame)
            if message["type"] == "joined":
                print("Watch at", message["link"], flush=True)
            elif message["type"] == "error":
                sys.exit(message["message"])
            elif message["type"] == "board" and message["status"] != "playing":
                return print(message["status"], "at turn", message["turn"])
            elif message["type"] == "board":
                await asyncio.sleep(0.1)  # A pace to watch, and well within the rate limit.
                await socket.send(json.dumps({"type": "move", "key": choose(message)}))


asyncio.run(play(*sys.argv[1:]))
