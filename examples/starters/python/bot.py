"""A Mazecast bot for both games. It explores, and takes no notice of monsters.

Standard output is for keys only, so print your own notes with print(..., file=sys.stderr).
"""

import sys
from collections import Counter

STEPS = {"d": (0, 1), "s": (1, 0), "a": (0, -1), "w": (-1, 0)}
visits = Counter()


def choose(board, row, col, goal_row, goal_col, floor, carried, legal):
    """Goes to the neighbouring square that costs least. New squares near the goal are cheap.

    board has a string for each row, with a dot for empty floor. Rows and columns count from 0.
    carried is the number of keys in a dungeon. In a maze, it is 1 once the princess is rescued.
    legal holds the keys that the game would accept, as in "sdfq".
    """
    if (row, col) == (goal_row, goal_col) and "u" in legal:
        return "u"
    visits[floor, carried, row, col] += 1
    best, lowest = legal[0], float("inf")
    for key, (down, right) in STEPS.items():
        r, c = row + down, col + right
        cost = 10 * visits[floor, carried, r, c] + abs(r - goal_row) + abs(c - goal_col)
        if key in legal and is_open(board, r, c, carried) and cost < lowest:
            best, lowest = key, cost
    return best


def is_open(board, r, c, carried):
    """In a dungeon, # is a wall, and D is a door that takes a key."""
    if not (0 <= r < len(board) and 0 <= c < len(board[r])):
        return False
    return board[r][c] != "#" and (board[r][c] != "D" or carried > 0)


def main():
    # The first board comes as JSON. Skip it, and ask for plain text.
    input()
    print("text", flush=True)
    for line in sys.stdin:
        board = [input() for _ in range(int(line))]
        row, col, goal_row, goal_col = map(int, input().split())
        floor, carried = map(int, input().split())
        legal = input()
        print(choose(board, row, col, goal_row, goal_col, floor, carried, legal), flush=True)


if __name__ == "__main__":
    main()
