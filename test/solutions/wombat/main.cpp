// Wombat Dungeon. It uses printf and scanf, so it shows nothing through a pipe.
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

const int MOST_SQUARES = 200, MOST_WOMBATS = 1000;

struct Square {
  int row, col;
  bool operator==(Square other) const { return row == other.row && col == other.col; }
  Square moved(char key) const { return {row + (key == 's') - (key == 'w'), col + (key == 'd') - (key == 'a')}; }
};

class Dungeon {
  char tiles[MOST_SQUARES][MOST_SQUARES];
  int floors, floor = 0, rows = 0, cols = 0;
  int steps = 0, keys = 0, apples = 0, wombatCount = 0;
  Square start, player, wombats[MOST_WOMBATS];

 public:
  bool isWon = false;

  explicit Dungeon(int floors) : floors(floors) { enterFloor(); }

  void print() {
    for (int row = 0; row < rows; row++) {
      for (int col = 0; col < cols; col++) putchar(symbolAt({row, col}));
      putchar('\n');
    }
    printf("Floor: %d of %d  Steps: %d  Keys: %d  Apples: %d\n", floor, floors, steps, keys, apples);
  }

  void step(char key) {
    if (key == 'u' && tileAt(player) == 'L' && floor < floors) return enterFloor();
    if (key != 'u') walk(player.moved(key));
    if (tileAt(player) == 'X') isWon = true;
    if (isWon) return;
    for (int index = 0; index < wombatCount; index++) moveWombat(wombats[index]);
    if (++steps % 30 == 0) addWombat();
    if (isCaught()) player = start;
  }

 private:
  void enterFloor() {
    char name[32];
    snprintf(name, sizeof name, "floor_%d", ++floor);
    FILE *file = fopen(name, "r");
    if (!file || fscanf(file, "%d %d", &rows, &cols) != 2) refuse(name, "cannot be read");
    if (rows > MOST_SQUARES || cols > MOST_SQUARES) refuse(name, "is too large");
    steps = 0;
    wombatCount = 0;
    for (int row = 0; row < rows; row++) {
      for (int skipped = 0; skipped != '\n' && skipped != EOF;) skipped = fgetc(file);
      for (int col = 0; col < cols; col++) {
        char tile = fgetc(file);
        if (!strchr("# EWKDTALX", tile)) refuse(name, "has an unknown character");
        if (tile == 'E') player = start = {row, col};
        if (tile == 'W') wombats[wombatCount++] = {row, col};
        tiles[row][col] = tile == 'W' ? ' ' : tile;
      }
    }
    fclose(file);
  }

  void refuse(const char *name, const char *why) {
    printf("The file %s %s.\n", name, why);
    exit(1);
  }

  char tileAt(Square at) {
    return at.row < 0 || at.row >= rows || at.col < 0 || at.col >= cols ? '#' : tiles[at.row][at.col];
  }

  bool hasWombat(Square at) {
    for (int index = 0; index < wombatCount; index++)
      if (wombats[index] == at) return true;
    return false;
  }

  char symbolAt(Square at) { return at == player ? 'P' : hasWombat(at) ? 'W' : tileAt(at); }

  void walk(Square next) {
    if (tileAt(next) == '#') return;
    if (tileAt(next) == 'D' && keys == 0) return;
    while (tileAt(next) == 'T') next = randomSquare("#D");
    player = next;
    char &tile = tiles[next.row][next.col];
    if (tile == 'D') keys--, tile = ' ';
    if (tile == 'K' && keys < 3) keys++, tile = ' ';
    if (tile == 'A') apples++, tile = ' ';
  }

  Square randomSquare(const char *barred) {
    for (;;) {
      Square at = {rand() % rows, rand() % cols};
      if (!strchr(barred, tileAt(at)) && !hasWombat(at)) return at;
    }
  }

  bool isOpenToWombat(Square at) { return !strchr("#DE", tileAt(at)) && !hasWombat(at); }

  void moveWombat(Square &wombat) {
    char way = "wsad"[rand() % 4];
    Square next = wombat.moved(way);
    if (isOpenToWombat(next)) wombat = next;
  }

  void addWombat() {
    for (int tries = 0; tries < 1000 && wombatCount < MOST_WOMBATS; tries++) {
      Square at = {rand() % rows, rand() % cols};
      if (at == player || !isOpenToWombat(at)) continue;
      wombats[wombatCount++] = at;
      return;
    }
  }

  bool isCaught() {
    for (int index = 0; index < wombatCount; index++) {
      int down = abs(wombats[index].row - player.row), across = abs(wombats[index].col - player.col);
      if (down + across <= 1) return true;
    }
    return false;
  }
};

int main(int argc, char *argv[]) {
  srand(time(nullptr));
  int floors = 0;
  printf("How many floors are there? ");
  if (scanf("%d", &floors) != 1) return 1;
  static Dungeon dungeon(floors);
  for (char key; !dungeon.isWon;) {
    dungeon.print();
    printf("Your command (w, a, s, d, u or q): ");
    if (scanf(" %c", &key) != 1) return 0;
    key = tolower(key);
    if (key == 'q') return 0;
    if (strchr("wasdu", key)) dungeon.step(key);
  }
  dungeon.print();
  puts("You found the way out.");
}
