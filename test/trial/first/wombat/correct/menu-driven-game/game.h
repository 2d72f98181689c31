#pragma once
#include <utility>
#include <vector>

typedef std::pair<int, int> Pos;

struct Player {
    Pos at;
    int keyCount = 0;
};

struct Wombat {
    Pos at;
};

class Game {
public:
    Game(int levels) : lastLevel(levels) {}
    ~Game() { delete[] board; }
    void run();

private:
    bool load();
    void display();
    void playerStep(char dir);
    void wombatStep();
    void checkCapture();
    char peek(Pos p);
    Pos randomPos();

    char *board = nullptr;
    int nRows = 0, nCols = 0, level = 1, lastLevel, turn = 0;
    Pos entry;
    Player player;
    std::vector<Wombat> wombats;
};
