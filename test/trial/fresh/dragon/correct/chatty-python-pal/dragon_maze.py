import random
import sys
import time

OUCHES = ["Oof, that's a wall, {}! Try another way :)",
          "The wall wins this round, {}. Pick again!",
          "You're brave, {}, but you're not a ghost."]
CHEERS = ["You've got this!", "Is it warm in here or is it just me?",
          "Remember to hydrate!", "I think I heard snoring...", "Love the cape, by the way."]


class GamePiece:
    def __init__(self, row=-1, col=-1, symbol=""):
        self.row = row
        self.col = col
        self.symbol = symbol

    def move_up(self):
        self.row -= 1

    def move_down(self):
        self.row += 1

    def move_left(self):
        self.col -= 1

    def move_right(self):
        self.col += 1

    def peek(self, letter):
        ghost = GamePiece(self.row, self.col, self.symbol)
        {"w": ghost.move_up, "s": ghost.move_down,
         "a": ghost.move_left, "d": ghost.move_right}[letter]()
        return ghost

    def adjacent_to(self, other):
        return (abs(self.row - other.row), abs(self.col - other.col)) in [(0, 1), (1, 0)]


class DragonMaze:
    def __init__(self, nickname):
        self.nickname = nickname
        self.board = []
        self.hero = self.dragon = self.princess = GamePiece()

    def load_maze_file(self, filename):
        with open(filename) as f:
            self.board = f.read().splitlines()
        self.hero, self.dragon, self.princess = [self.lift(s) for s in "hDP"]
        self.set_char_at(self.princess, "P")

    def lift(self, symbol):
        for r, line in enumerate(self.board):
            if symbol in line:
                piece = GamePiece(r, line.index(symbol), symbol)
                self.set_char_at(piece, " ")
                return piece

    def get_char_at(self, piece):
        if 0 <= piece.row < len(self.board) and 0 <= piece.col < len(self.board[piece.row]):
            return self.board[piece.row][piece.col]
        return "z"

    def set_char_at(self, piece, char):
        line = self.board[piece.row]
        self.board[piece.row] = line[:piece.col] + char + line[piece.col + 1:]

    def print_maze(self):
        picture = [list(line) for line in self.board]
        for piece in (self.hero, self.dragon):
            picture[piece.row][piece.col] = piece.symbol
        notes = ["", f"{self.hero.symbol} = you", "D = dragon (rude)", "P = princess", "F = way out"]
        print()
        for r, line in enumerate(picture):
            print(("".join(line) + "     " + (notes[r] if r < len(notes) else "")).rstrip())
        print(f"You're at row {self.hero.row}, column {self.hero.col} "
              f"and the dragon is at row {self.dragon.row}, column {self.dragon.col}.")
        if self.hero.symbol == "h":
            print(f"The princess is waiting at row {self.princess.row}, column {self.princess.col}.")
        if random.random() < 0.2:
            print(random.choice(CHEERS))

    def move_hero(self):
        while True:
            answer = input("Where to next? (w/a/s/d, or f to chill) ").strip().lower()
            if answer == "f":
                print("Taking a little breather <3")
                return False
            if answer not in ["w", "a", "s", "d"]:
                print(f"Hmm, I don't know what '{answer}' means, sorry!")
                continue
            spot = self.hero.peek(answer)
            there = self.get_char_at(spot)
            if there in " PF":
                break
            print(random.choice(OUCHES).format(self.nickname))
        self.hero = spot
        if there == "P":
            self.set_char_at(spot, " ")
            self.hero.symbol = "H"
            print("YAY, you found her!! Now get to the exit!")
        if there == "F":
            if self.hero.symbol == "H":
                return True
            print("Umm... aren't you forgetting somebody? You can't win without her!")
        return False

    def move_dragon(self):
        spot = self.dragon.peek("wsad"[random.randint(0, 3)])
        on_hero = (spot.row, spot.col) == (self.hero.row, self.hero.col)
        if self.get_char_at(spot) == " " and not on_hero:
            self.dragon = spot
        return self.dragon.adjacent_to(self.hero)


def main():
    print("Hi hi hi! Welcome to Dragon Maze \u2728")
    nickname = input("What should I call you? ").strip() or "friend"
    game = DragonMaze(nickname)
    try:
        game.load_maze_file(sys.argv[1] if len(sys.argv) > 1 else "maze.txt")
    except OSError:
        sys.exit("Oh no, I can't find the maze file :(")
    print(f"Okay {nickname}, fetch the princess and don't get crispy.")
    while True:
        game.print_maze()
        if game.move_hero():
            game.print_maze()
            print(f"YOU WIN! So proud of you, {nickname}! \U0001F389")
            return
        if game.move_dragon():
            game.print_maze()
            print("Uh oh", end="")
            for _ in range(3):
                print(".", end="", flush=True)
                time.sleep(0.2)
            print("\nYou got crispy. GAME OVER \U0001F525")
            return


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        print("\nOkay bye!!")
