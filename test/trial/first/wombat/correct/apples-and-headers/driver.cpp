#include <algorithm>
#include <iostream>
#include <map>
#include "actors.h"

Dungeon dungeon;
Player player;
std::vector<Wombat> herd;
int moves = 0;

bool beginFloor(int number, int floors)
{
    std::string problem = dungeon.open(number);
    if (!problem.empty())
    {
        std::cout << "Sorry, " << problem << ". The game cannot go on.\n";
        return false;
    }
    herd.clear();
    for (Square s : dungeon.findAll("W"))
        herd.push_back({s});
    for (Square s : dungeon.findAll("WP"))
        dungeon.blank(s);
    if (number == floors)
        for (Square s : dungeon.findAll("L"))
            dungeon.plan[s.line][s.column] = 'X';
    player.square = dungeon.findAll("E")[0];
    moves = 0;
    return true;
}

void render(int number, const std::string& report)
{
    const std::vector<std::string> side = {"P = player, W = wombat", "K = key, D = door, A = apple",
                                           "T = teleport, L = ladder", "E = start, X = exit"};
    auto picture = dungeon.plan;
    for (const auto& wombat : herd)
        picture[wombat.square.line][wombat.square.column] = 'W';
    picture[player.square.line][player.square.column] = 'P';
    std::cout << "\n\n\n<< Floor " << number << " >>\n";
    for (size_t l = 0; l < picture.size(); ++l)
        std::cout << picture[l] << (l < side.size() ? "     " + side[l] : "") << "\n";
    std::cout << "Inventory: " << player.keys << " keys, " << player.apples << " apples\n" << report << "\n";
}

int main()
{
    const std::map<char, Square> offsets = {{'w', {-1, 0}}, {'a', {0, -1}}, {'s', {1, 0}}, {'d', {0, 1}}};
    int floors = 0, number = 1;
    std::cout << "Welcome to Wombat Escape!\nPlease enter how many levels you want: ";
    while (!(std::cin >> floors) || floors <= 0)
    {
        if (std::cin.eof())
            return 0;
        std::cin.clear();
        std::cin.ignore(500, '\n');
        std::cout << "That won't work. Please enter how many levels you want: ";
    }
    if (!beginFloor(number, floors))
        return 1;
    render(number, "Good luck!");

    char typed;
    while (std::cout << "Your move (w a s d, u, q): " && std::cin >> typed)
    {
        typed = std::tolower(typed);
        std::string report;
        if (typed == 'q')
        {
            std::cout << "Really quit? (y/n): ";
            if (!(std::cin >> typed) || std::tolower(typed) == 'y')
                break;
            render(number, "Back to it, then.");
            continue;
        }
        else if (typed == 'u' && dungeon.symbolAt(player.square) == 'L')
        {
            if (!beginFloor(++number, floors))
                return 1;
            render(number, "You climbed the ladder.");
            continue;
        }
        else if (typed == 'u')
            report = "You have to be on the ladder first. ";
        else if (offsets.count(typed))
            report = player.go(dungeon, offsets.at(typed));
        else
        {
            std::cout << "Not one of the choices.\n";
            continue;
        }

        if (dungeon.symbolAt(player.square) == 'X')
        {
            render(number, "You found the exit and won the game!");
            break;
        }
        for (auto& wombat : herd)
            wombat.wander(dungeon);
        if (++moves % 30 == 0)
            herd.push_back({dungeon.randomSquare()});
        if (std::any_of(herd.begin(), herd.end(), [](const Wombat& w) { return w.reaches(player); }))
        {
            player.square = dungeon.findAll("E")[0];
            report += "A wombat chased you back to the start.";
        }
        render(number, report);
    }
    std::cout << "See you next time.\n";
}
