# Project 2: Dragon Maze
import random
import sys
import time

WAYS = {"w": "up", "s": "down", "a": "left", "d": "right"}


class GamePiece:
    def __init__(self, row=-1, col=-1, symbol=""):
        self._row = row
        self._col = col
        self.symbol = symbol

    def move_up(self):
        self._row -= 1

    def move_down(self):
        self._row += 1

    def move_left(self):
        self._col -= 1

    def move_right(self):
        self._col += 1

    def position(self):
        return (self._row, self._col)

    def adjacent_to(self, other):
        row, col = other.position()
        return abs(row - self._row) + abs(col - self._col) <= 1

    def after(self, key):
        ghost = GamePiece(self._row, self._col, self.symbol)
        {"w": ghost.move_up, "s": ghost.move_down,
         "a": ghost.move_left, "d": ghost.move_right}[key]()
        return ghost


class DragonMaze:
    def __init__(self):
        self.board = []
        self.hero = self.dragon = self.princess = None
        self.rng = random.Random()

    def load_maze_file(self, filename):
        with open(filename) as f:
            self.board = f.read().splitlines()
        pieces = {ch: GamePiece(r, c, ch)
                  for r, line in enumerate(self.board)
                  for c, ch in enumerate(line) if ch in "hDP"}
        self.hero, self.dragon, self.princess = pieces["h"], pieces["D"], pieces["P"]
        self._set_char_at(self.hero, " ")  # hero gets drawn in print_maze

    def print_maze(self):
        hero_row, hero_col = self.hero.position()
        print()
        print("You:", self.hero.position(), "| Dragon:", self.dragon.position(),
              "| Princess:", self.princess.position() if self.princess else "got her!")
        for r, line in enumerate(self.board):
            if r == hero_row:
                line = line[:hero_col] + self.hero.symbol + line[hero_col + 1:]
            print(line)

    def move_hero(self):
        options = [k for k in WAYS if self._get_char_at(self.hero.after(k)) in " PF"]
        hints = ", ".join(f"{k} ({WAYS[k]})" for k in options)
        print(f"You can go {hints} or f (wait)")
        key = input("Where to? ").strip().lower()
        while key != "f" and key not in options:
            print("Bonk, wall." if key in WAYS else "Huh? That's not a move.")
            key = input("Pick again: ").strip().lower()
        if key == "f":
            return False

        self.hero = self.hero.after(key)
        here = self._get_char_at(self.hero)
        if here == "P":
            self._set_char_at(self.hero, " ")
            self.hero.symbol = "H"
            self.princess = None
            print("Got the princess <3")
        elif here == "F" and self.princess:
            print("Nice try, no princess = no win.")
        return here == "F" and not self.princess

    def move_dragon(self):
        key = "wsad"[self.rng.randint(0, 3)]
        spot = self.dragon.after(key)
        if self._get_char_at(spot) == " " and spot.position() != self.hero.position():
            self._set_char_at(self.dragon, " ")
            self._set_char_at(spot, "D")
            self.dragon = spot
            print(f"The dragon stomps {WAYS[key]}.")
        else:
            print("The dragon is counting treasure.")
        return self.dragon.adjacent_to(self.hero)

    def _get_char_at(self, piece):
        r, c = piece.position()
        if 0 <= r < len(self.board) and 0 <= c < len(self.board[r]):
            return self.board[r][c]
        return "z"

    def _set_char_at(self, piece, ch):
        r, c = piece.position()
        self.board[r] = self.board[r][:c] + ch + self.board[r][c + 1:]


def main():
    filename = sys.argv[1] if len(sys.argv) > 1 else input("Maze file: ")
    game = DragonMaze()
    game.load_maze_file(filename)
    print("Loading the dungeon...")
    time.sleep(0.5)
    while True:
        game.print_maze()
        if game.move_hero():
            print("\\o/ YOU WIN! \\o/")
            return
        if game.move_dragon():
            game.print_maze()
            print("x_x  You're toast. GAME OVER")
            return


if __name__ == "__main__":
    main()
