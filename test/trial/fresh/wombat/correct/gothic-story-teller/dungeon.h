#pragma once
#include <string>
#include <utility>
#include <vector>

using Place = std::pair<int, int>;

struct Actor { Place place; };
struct Wombat : Actor {};
struct Prisoner : Actor { int keys = 0; };

class Dungeon
{
    std::string* halls = nullptr;
    int depth = 0, breadth = 0, heartbeats = 0;
    Place cell;
    Prisoner you;
    std::vector<Wombat> beasts;

    char look(Place p) const;
    bool haunted(Place p) const;
    Place somewhere() const;
    void gatherKey();
    bool seized();

public:
    ~Dungeon() { delete[] halls; }
    bool unveil(int storey);
    void describe() const;
    void creep(char way);
    void timePasses();
    char beneathYou() const { return look(you.place); }
};
