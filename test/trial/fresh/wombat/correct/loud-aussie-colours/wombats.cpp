// WOMBAT DUNGEON: DOWN UNDER EDITION
#include <chrono>
#include <cstring>
#include <fstream>
#include <iostream>
#include <list>
#include <random>
#include <sstream>
#include <thread>
using namespace std;

#define RED "\033[91m"
#define GREEN "\033[92m"
#define GOLD "\033[93m"
#define BLUE "\033[96m"
#define OFF "\033[0m"

mt19937 dice(random_device{}());
const int DX[] = {0, -1, 0, 1}, DY[] = {-1, 0, 1, 0};

class Critter {
public:
  int x = 0, y = 0;
  bool on(int px, int py) const { return x == px && y == py; }
};
class Player : public Critter { public: int keys = 0, maulings = 0; };
class Wombat : public Critter {};

class Burrow {
  char **dirt = nullptr;
  int w = 0, h = 0, ticks = 0, storey = 0;
  Critter home;
  Player me;
  list<Wombat> mob;
  string goss;

  void fillIn() {
    for (int y = 0; dirt && y < h; y++) delete[] dirt[y];
    delete[] dirt;
    dirt = nullptr;
  }
  char tile(int x, int y) { return x < 0 || y < 0 || x >= w || y >= h ? '#' : dirt[y][x]; }
  bool furry(int x, int y) {
    for (auto &b : mob) if (b.on(x, y)) return true;
    return false;
  }
  void chuck(Critter &c) {
    int x, y, goes = 0;
    do { x = dice() % w; y = dice() % h; } while (strchr("#DLX", tile(x, y)) || (furry(x, y) && goes++ < 500) || me.on(x, y));
    c.x = x; c.y = y;
  }
  bool tooClose() {
    for (auto &b : mob)
      if (abs(b.x - me.x) + abs(b.y - me.y) < 2) return true;
    return false;
  }

public:
  ~Burrow() { fillIn(); }
  char underfoot() { return tile(me.x, me.y); }
  void say(string s) { goss += s + "\n"; }

  bool dig(int n) {
    stringstream ss;
    ss << "floor_" << n << ".txt";
    ifstream f(ss.str());
    fillIn();
    if (!(f >> h >> w) || h < 1 || w < 1) { cout << "Strewth, can't load " << ss.str() << "!\n"; return false; }
    dirt = new char *[h]();
    mob.clear();
    for (int y = 0; y < h; y++) {
      dirt[y] = new char[w];
      f.ignore(999, '\n');
      for (int x = 0; x < w; x++) {
        int c = f.get();
        if (c <= 0 || !strchr("# DLPWKTEX", c)) { cout << ss.str() << " is cactus: invalid character. Not loading it!\n"; return false; }
        if (c == 'E') { home.x = me.x = x; home.y = me.y = y; }
        if (c == 'W') { Wombat b; b.x = x; b.y = y; mob.push_back(b); }
        dirt[y][x] = c == 'W' || c == 'P' ? ' ' : c;
      }
    }
    storey = n;
    ticks = 0;
    return true;
  }

  void paint() {
    cout << "\033[2J\033[1;1H" GOLD "LEVEL " << storey << OFF " | keys x" << me.keys << " | next wombat in "
         << 30 - ticks % 30 << " | mauled " << me.maulings << " times\n\n";
    for (int y = 0; y < h; y++) {
      for (int x = 0; x < w; x++) {
        char c = dirt[y][x];
        if (me.on(x, y)) cout << GREEN "P" OFF;
        else if (furry(x, y)) cout << RED "W" OFF;
        else if (c == 'K' || c == 'D') cout << GOLD << c << OFF;
        else if (c == 'T') cout << BLUE "T" OFF;
        else cout << c;
      }
      cout << "\n";
    }
    cout << "\n" << goss;
    goss = "";
  }

  void legIt(int d) {
    int x = me.x + DX[d], y = me.y + DY[d];
    if (tile(x, y) == '#') return say("That's a wall, ya galah!");
    if (tile(x, y) == 'D') {
      if (!me.keys) return say("Locked tight. Find a key, mate!");
      me.keys--;
      dirt[y][x] = ' ';
      say("Door's open. Too easy!");
    }
    me.x = x; me.y = y;
    while (underfoot() == 'T') { chuck(me); say("WHOOSH! Off to woop woop!"); }
    if (underfoot() == 'K') {
      if (me.keys >= 3) say("Pockets are chockers, leave it.");
      else { me.keys++; dirt[me.y][me.x] = ' '; say("A key! You beauty!"); }
    }
    if (underfoot() == 'L') say("A ladder! Hit U to climb.");
  }

  void wombatsGo() {
    for (auto &b : mob) {
      int d = dice() % 4, x = b.x + DX[d], y = b.y + DY[d];
      if (!strchr("#D", tile(x, y)) && !furry(x, y) && !me.on(x, y)) { b.x = x; b.y = y; }
    }
    if (++ticks % 30 == 0) {
      Wombat joey;
      chuck(joey);
      mob.push_back(joey);
      say(RED "CRIKEY, another wombat!" OFF);
    }
    if (tooClose()) {
      me.maulings++;
      paint();
      cout << RED "CHOMP!!! A wombat's got ya!" OFF "\nPress Enter to limp back to the start...";
      string junk;
      getline(cin, junk);
      me.x = home.x; me.y = home.y;
    }
  }
};

int main() {
  cout << GOLD "  (\\___/)   WOMBAT DUNGEON\n  ( o.o )   down under edition\n  (\")_(\")\n" OFF;
  cout << "G'DAY! Fun fact: their poo is cube shaped. Anyway, they want you dead.\n";
  string in;
  int levels = 0;
  while (levels < 1) {
    cout << "How many levels d'ya reckon? (I made 2) ";
    if (!getline(cin, in)) return 0;
    levels = atoi(in.c_str());
  }
  cout << "Righto, digging..." << endl;
  this_thread::sleep_for(chrono::milliseconds(500));
  Burrow game;
  int now = 1;
  if (!game.dig(now)) return 1;
  while (game.underfoot() != 'X') {
    game.paint();
    cout << "WASD to leg it, U to climb, Q to chuck a sickie > ";
    if (!getline(cin, in)) return 0;
    char c = in.empty() ? '?' : tolower(in[0]);
    size_t d = string("wasd").find(c);
    if (c == 'q') { cout << "Hooroo!\n"; return 0; }
    if (c == 'u' && game.underfoot() == 'L') {
      if (now == levels) break;
      if (!game.dig(++now)) return 1;
      game.say("Up ya go!");
      continue;
    }
    if (c == 'u') game.say("Climb what, the air?");
    else if (d != string::npos) game.legIt(d);
    else { game.say("Yeah, nah. That's not a command."); continue; }
    if (game.underfoot() != 'X') game.wombatsGo();
  }
  game.paint();
  cout << GREEN "YOU'RE OUT! YOU LITTLE RIPPER!" OFF "\n";
}
