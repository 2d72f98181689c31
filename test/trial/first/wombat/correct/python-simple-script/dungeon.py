import random
import sys

MOVES = {"w": (-1, 0), "a": (0, -1), "s": (1, 0), "d": (0, 1)}
SYMBOLS = "#DLPWKTEX "


class Player:
    def __init__(self):
        self.spot = None
        self.keys = 0


class Wombat:
    def __init__(self, spot):
        self.spot = spot


def read_floor(number):
    filename = "floor_" + str(number)
    try:
        with open(filename) as f:
            lines = f.read().splitlines()
        height, width = [int(n) for n in lines[0].split()]
    except (OSError, ValueError, IndexError):
        print("Uh oh, couldn't read", filename)
        sys.exit()

    grid = [list(line.ljust(width)[:width]) for line in lines[1:height + 1]]
    start = None
    wombats = []
    for r, row in enumerate(grid):
        for c, ch in enumerate(row):
            if ch not in SYMBOLS:
                print(f"Uh oh, {ch!r} isn't allowed in {filename}")
                sys.exit()
            if ch == "E":
                start = (r, c)
            if ch == "W":
                wombats.append(Wombat((r, c)))
            if ch in "WP":
                row[c] = " "
    if start is None or len(grid) != height:
        print("Uh oh, part of", filename, "is missing")
        sys.exit()
    return grid, start, wombats


def thing_at(grid, spot):
    r, c = spot
    if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
        return grid[r][c]
    return "#"


def add(spot, move):
    return (spot[0] + move[0], spot[1] + move[1])


def random_spot(grid):
    spots = []
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            if grid[r][c] not in "#D":
                spots.append((r, c))
    return random.choice(spots)


def show(grid, player, wombats, level, steps):
    taken = [w.spot for w in wombats]
    print()
    for r in range(len(grid)):
        line = ""
        for c in range(len(grid[0])):
            if (r, c) == player.spot:
                line += "P"
            elif (r, c) in taken:
                line += "W"
            else:
                line += grid[r][c]
        print(line)
    print(f"level {level}, {steps} steps, {player.keys} keys")


def move_player(grid, player, letter):
    new = add(player.spot, MOVES[letter])
    if thing_at(grid, new) == "#":
        print("Bonk!")
        return
    if thing_at(grid, new) == "D":
        if player.keys == 0:
            print("It's locked :(")
            return
        player.keys -= 1
        grid[new[0]][new[1]] = " "
        print("Unlocked it!")
    while thing_at(grid, new) == "T":
        print("Poof!")
        new = random_spot(grid)
    if thing_at(grid, new) == "K":
        if player.keys < 3:
            player.keys += 1
            grid[new[0]][new[1]] = " "
            print("You got a key :)")
        else:
            print("Can't hold more than 3 keys")
    player.spot = new


def move_wombats(grid, wombats):
    for w in wombats:
        options = [add(w.spot, m) for m in MOVES.values()]
        options = [s for s in options if thing_at(grid, s) not in "#D"]
        if options:
            w.spot = random.choice(options)


def is_caught(player, wombats):
    danger = [player.spot] + [add(player.spot, m) for m in MOVES.values()]
    return any(w.spot in danger for w in wombats)


def main():
    print("*** Wombat Dungeon ***")
    print("wasd to move, u to go up a ladder, q to quit")
    answer = input("how many levels do you want to play? ").strip()
    while not answer.isdecimal() or int(answer) == 0:
        answer = input("type a number like 2: ").strip()
    levels = int(answer)

    player = Player()
    level = 1
    steps = 0
    grid, start, wombats = read_floor(level)
    player.spot = start

    while True:
        show(grid, player, wombats, level, steps)
        letter = input("what now? ").strip().lower()
        while letter not in ["w", "a", "s", "d", "u", "q"]:
            letter = input("huh? try w, a, s, d, u or q: ").strip().lower()

        if letter == "q":
            print("ok bye")
            return
        if letter != "u":
            move_player(grid, player, letter)
        elif thing_at(grid, player.spot) != "L":
            print("No ladder here")
        elif level == levels:
            break
        else:
            level += 1
            steps = 0
            grid, start, wombats = read_floor(level)
            player.spot = start
            continue

        steps += 1
        if thing_at(grid, player.spot) == "X":
            show(grid, player, wombats, level, steps)
            break

        got_me = is_caught(player, wombats)
        move_wombats(grid, wombats)
        if steps % 30 == 0:
            wombats.append(Wombat(random_spot(grid)))
            print("Another wombat showed up...")
        if got_me or is_caught(player, wombats):
            print("A wombat got you! Back to E")
            player.spot = start

    print("YOU ESCAPED!!!")


main()
