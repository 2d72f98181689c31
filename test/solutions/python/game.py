# Dragon Maze, short enough for a test to give it any habit.
import random
import sys

STEPS = {"w": (-1, 0), "s": (1, 0), "a": (0, -1), "d": (0, 1), "f": (0, 0)}


def main():
    path = "maze.txt"
    if len(sys.argv) > 1:
        path = sys.argv[1]
    with open(path) as file:
        tiles = {(row, col): tile for row, line in enumerate(file) for col, tile in enumerate(line.rstrip("\n"))}
    hero, dragon, princess = (next(at for at, tile in tiles.items() if tile == piece) for piece in "hDP")
    tiles[hero] = tiles[dragon] = " "
    height, width = (size + 1 for size in max(tiles))

    def moved(at, key):
        return (at[0] + STEPS[key][0], at[1] + STEPS[key][1])

    def show():
        pieces = {dragon: "D", hero: "h" if princess else "H"}
        for row in range(height):
            cells = [pieces.get((row, col), tiles[row, col]) for col in range(width)]
            print("".join(cells))
        print("Hero: %d, %d" % hero, "Dragon: %d, %d" % dragon, "Princess:", princess or "rescued")

    while True:
        show()
        key = input("Your move: ").lower()
        if key not in STEPS or tiles.get(moved(hero, key), "|") in "+-|" or moved(hero, key) == dragon:
            continue
        hero = moved(hero, key)
        if hero == princess:
            tiles[hero], princess = " ", None
        if tiles[hero] == "F" and not princess:
            break
        step = moved(dragon, random.choice("wsad"))
        if tiles.get(step) == " " and step != hero:
            dragon = step
        if abs(hero[0] - dragon[0]) + abs(hero[1] - dragon[1]) == 1:
            break
    show()
    print("The end")


if __name__ == "__main__":
    main()
