#include "dungeon.h"
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
using std::cout;

static const std::map<char, Place> WAYS = {{'w', {-1, 0}}, {'a', {0, -1}}, {'s', {1, 0}}, {'d', {0, 1}}};

static Place beyond(Place p, char way)
{
    return {p.first + WAYS.at(way).first, p.second + WAYS.at(way).second};
}

char Dungeon::look(Place p) const
{
    auto [r, c] = p;
    return (r >= 0 && c >= 0 && r < depth && c < breadth) ? halls[r][c] : '#';
}

bool Dungeon::haunted(Place p) const
{
    return std::any_of(beasts.begin(), beasts.end(), [p](const Wombat& b) { return b.place == p; });
}

Place Dungeon::somewhere() const
{
    std::vector<Place> choices;
    for (int r = 0; r < depth; r++)
        for (int c = 0; c < breadth; c++)
            if (std::string(" KT").find(halls[r][c]) != std::string::npos && !haunted({r, c}) && you.place != Place(r, c))
                choices.push_back({r, c});
    return choices.size() < 3 ? cell : choices[rand() % choices.size()];
}

bool Dungeon::unveil(int storey)
{
    std::stringstream title;
    title << "floor_" << storey;
    std::ifstream page(title.str());
    std::string heading;
    getline(page, heading);
    if (!(std::stringstream(heading) >> depth >> breadth) || depth < 1)
    {
        cout << "Alas, the file " << title.str() << " is lost, and the tale cannot go on.\n";
        return false;
    }
    delete[] halls;
    halls = new std::string[depth];
    beasts.clear();
    heartbeats = 0;
    for (int r = 0; r < depth; r++)
    {
        getline(page, halls[r]);
        halls[r].resize(breadth, ' ');
        for (int c = 0; c < breadth; c++)
        {
            switch (char& rune = halls[r][c]; rune)
            {
            case 'W': beasts.push_back({{{r, c}}}); rune = ' '; break;
            case 'P': rune = ' '; break;
            case 'E': you.place = cell = {r, c}; break;
            case '#': case 'D': case 'L': case 'K': case 'T': case 'X': case ' ': break;
            default:
                cout << "An invalid rune, '" << rune << "', defiles " << title.str() << ". It shall not be loaded.\n";
                return false;
            }
        }
    }
    cout << "\n          Chapter " << storey << "\n";
    return true;
}

void Dungeon::describe() const
{
    static const char* burden[] = {"no keys", "one key", "two keys", "three keys"};
    cout << "\n";
    for (int r = 0; r < depth; r++)
    {
        cout << "  ";
        for (int c = 0; c < breadth; c++)
            cout << ' ' << (you.place == Place(r, c) ? 'P' : haunted({r, c}) ? 'W' : halls[r][c]);
        cout << "\n";
    }
    cout << "\nYou clutch " << burden[you.keys] << ". Footfalls on this floor: " << heartbeats << ".\n";
}

void Dungeon::gatherKey()
{
    if (beneathYou() != 'K') return;
    if (you.keys == 3)
    {
        cout << "Another key, but your trembling hands can hold no more.\n";
        return;
    }
    you.keys++;
    halls[you.place.first][you.place.second] = ' ';
    cout << "You lift a key, cold as the grave.\n";
}

void Dungeon::creep(char way)
{
    Place ahead = beyond(you.place, way);
    if (look(ahead) == '#')
        cout << "The weeping stones will not part for you.\n";
    else if (look(ahead) == 'D' && you.keys == 0)
        cout << "The door is locked. Somewhere, she laughs.\n";
    else
    {
        you.place = ahead;
        if (beneathYou() == 'D')
        {
            you.keys--;
            halls[ahead.first][ahead.second] = ' ';
            cout << "Key and door crumble together into dust.\n";
        }
        while (beneathYou() == 'T')
        {
            cout << "The mark flares, and the world is torn away.\n";
            you.place = somewhere();
        }
        gatherKey();
    }
}

bool Dungeon::seized()
{
    bool near = haunted(you.place);
    for (auto& way : WAYS) near = near || haunted(beyond(you.place, way.first));
    if (!near) return false;
    cout << "Blunt claws close upon your ankle. You wake where this floor began.\n";
    you.place = cell;
    return true;
}

void Dungeon::timePasses()
{
    bool taken = seized();
    for (Wombat& beast : beasts)
    {
        std::vector<Place> paths;
        for (auto& way : WAYS)
        {
            Place p = beyond(beast.place, way.first);
            if (look(p) != '#' && look(p) != 'D' && p != cell && !haunted(p)) paths.push_back(p);
        }
        if (!paths.empty()) beast.place = paths[rand() % paths.size()];
    }
    if (++heartbeats % 30 == 0)
    {
        beasts.push_back({{somewhere()}});
        cout << "The sorceress whispers, and one more wombat opens its eyes.\n";
    }
    if (!taken) seized();
}
