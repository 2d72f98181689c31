#include <cctype>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fstream>
#include <iostream>
#include <limits>
#include <sstream>
#include <vector>
using namespace std;

#define RESET  "\033[0m"
#define RED    "\033[1;31m"
#define GREEN  "\033[1;32m"
#define YELLOW "\033[33m"
#define PURPLE "\033[35m"
#define CYAN   "\033[36m"

const int MAX_KEYS = 3;
const int SUMMON_TIME = 30;

struct Actor {
  int x = 0, y = 0;
};

struct State {
  vector<vector<char>> tiles;
  int w = 0, h = 0;
  Actor hero, home;
  vector<Actor> enemies;
  int floorNum = 1, floorCount = 1, keys = 0, clock = 0;
  string news;
};

bool openFloor(State &g) {
  stringstream ss;
  ss << "floor_" << g.floorNum;
  ifstream f(ss.str());
  if (f.fail()) {
    cout << RED << "Can't find the file " << ss.str() << "!" << RESET << endl;
    return false;
  }
  f >> g.h >> g.w;
  f.ignore(numeric_limits<streamsize>::max(), '\n');
  bool ok = f.good() && g.h > 0 && g.w > 0;
  if (ok) g.tiles.assign(g.h, vector<char>(g.w, ' '));
  g.enemies.clear();
  for (int y = 0; ok && y < g.h; y++) {
    string text;
    if (!getline(f, text)) ok = false;
    for (int x = 0; x < g.w && x < (int)text.size(); x++) {
      Actor spot;
      spot.x = x;
      spot.y = y;
      if (!strchr("# DLPWKTEX", text[x])) ok = false;
      else if (text[x] == 'W') g.enemies.push_back(spot);
      else if (text[x] != 'P') g.tiles[y][x] = text[x];
      if (text[x] == 'E') g.home = spot;
    }
  }
  if (!ok) {
    cout << RED << ss.str() << " is corrupted and was not loaded!" << RESET << endl;
    return false;
  }
  g.hero = g.home;
  g.clock = 0;
  return true;
}

void paint(char c) {
  switch (c) {
    case 'P': cout << GREEN << c << RESET; break;
    case 'W': cout << RED << c << RESET; break;
    case 'K': case 'D': cout << YELLOW << c << RESET; break;
    case 'T': cout << PURPLE << c << RESET; break;
    case 'L': case 'X': cout << CYAN << c << RESET; break;
    default: cout << c;
  }
}

void draw(State &g) {
  cout << "\033[2J\033[H";
  cout << CYAN << "~~~ KILLER WOMBATS ~~~" << RESET << "\n\n";
  vector<vector<char>> screen = g.tiles;
  for (Actor &e : g.enemies) screen[e.y][e.x] = 'W';
  screen[g.hero.y][g.hero.x] = 'P';
  for (auto &row : screen) {
    cout << "  ";
    for (char c : row) paint(c);
    cout << "\n";
  }
  cout << "\nP you   W wombat   K key   D door   T teleport   L ladder   X exit\n";
  cout << "Floor " << g.floorNum << "/" << g.floorCount << "   Keys " << g.keys << "/" << MAX_KEYS
       << "   Next wombat in " << SUMMON_TIME - g.clock % SUMMON_TIME << "\n";
  cout << YELLOW << g.news << RESET << "\n";
  g.news = "";
}

char tileAt(State &g, int x, int y) {
  return (x < 0 || y < 0 || x >= g.w || y >= g.h) ? '#' : g.tiles[y][x];
}

Actor pickTile(State &g, const char *allowed) {
  while (true) {
    Actor a;
    a.x = rand() % g.w;
    a.y = rand() % g.h;
    if (strchr(allowed, g.tiles[a.y][a.x])) return a;
  }
}

bool walk(State &g, int dx, int dy) {
  int x = g.hero.x + dx, y = g.hero.y + dy;
  char t = tileAt(g, x, y);
  if (t == '#') {
    g.news = "Ouch, that's a wall.";
    return false;
  }
  if (t == 'D') {
    if (g.keys <= 0) {
      g.news = "Locked. Go find a key.";
      return false;
    }
    g.keys -= 1;
    g.tiles[y][x] = ' ';
    g.news = "Click! ";
  }
  g.hero.x = x;
  g.hero.y = y;
  while (g.tiles[g.hero.y][g.hero.x] == 'T') {
    g.hero = pickTile(g, " KTE");
    g.news += "Whoosh! ";
  }
  if (g.tiles[g.hero.y][g.hero.x] == 'K' && g.keys < MAX_KEYS) {
    g.tiles[g.hero.y][g.hero.x] = ' ';
    g.keys += 1;
    g.news += "Got a key! ";
  }
  return true;
}

void enemyTurn(State &g) {
  const int DX[] = {0, 0, -1, 1}, DY[] = {-1, 1, 0, 0};
  for (Actor &e : g.enemies) {
    for (int tries = 0; tries < 20; tries++) {
      int d = rand() % 4;
      char t = tileAt(g, e.x + DX[d], e.y + DY[d]);
      if (t != '#' && t != 'D') {
        e.x += DX[d];
        e.y += DY[d];
        break;
      }
    }
  }
  if (++g.clock % SUMMON_TIME == 0) {
    g.enemies.push_back(pickTile(g, " "));
    g.news += "A new wombat appears! ";
  }
  bool bitten = false;
  for (Actor &e : g.enemies)
    if (abs(e.x - g.hero.x) < 2 && abs(e.y - g.hero.y) < 2) bitten = true;
  if (bitten) {
    g.hero = g.home;
    g.news += "CHOMP! You wake up at the start.";
  }
}

int main() {
  srand(time(NULL));
  State g;
  for (;;) {
    cout << "Number of floors to play: ";
    if (cin >> g.floorCount && g.floorCount > 0) break;
    if (cin.eof()) return 0;
    cin.clear();
    cin.ignore(numeric_limits<streamsize>::max(), '\n');
    cout << RED << "Positive whole numbers only." << RESET << endl;
  }
  if (!openFloor(g)) return 1;

  bool won = false;
  while (!won) {
    draw(g);
    cout << "[wasd] move  [u] climb  [q] quit > ";
    string word;
    if (!(cin >> word)) break;
    char key = word.size() == 1 ? tolower(word[0]) : '?';
    if (key == 'q') break;

    bool acted = false;
    if (key == 'w') acted = walk(g, 0, -1);
    else if (key == 's') acted = walk(g, 0, 1);
    else if (key == 'a') acted = walk(g, -1, 0);
    else if (key == 'd') acted = walk(g, 1, 0);
    else if (key != 'u') g.news = "Unknown command.";
    else if (g.tiles[g.hero.y][g.hero.x] != 'L') g.news = "Nothing to climb here.";
    else if (g.floorNum == g.floorCount) won = true;
    else {
      g.floorNum++;
      if (!openFloor(g)) return 1;
      g.news = "Up you go...";
    }

    if (g.tiles[g.hero.y][g.hero.x] == 'X') won = true;
    else if (acted) enemyTurn(g);
  }
  if (won) {
    draw(g);
    cout << GREEN << "*** FREEDOM! YOU WIN! ***" << RESET << endl;
  } else {
    cout << "Bye!" << endl;
  }
  return 0;
}
