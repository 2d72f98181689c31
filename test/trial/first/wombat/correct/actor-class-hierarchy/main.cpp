#include "Actor.hpp"
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <vector>

void show(const Floor &floor, const Player &player, const std::vector<Wombat> &guards) {
    for (int y = 0; y < floor.height; y++) {
        std::string row;
        for (int x = 0; x < floor.width; x++)
            row += floor.get(Point{y, x});
        for (const Wombat &w : guards)
            if (w.where().y == y) row[w.where().x] = 'W';
        if (player.where().y == y) row[player.where().x] = 'P';
        std::cout << row << '\n';
    }
}

char readCommand() {
    std::string line;
    std::cout << "Enter a command (w/a/s/d = move, u = use ladder, q = quit): ";
    while (std::getline(std::cin, line)) {
        if (line.size() == 1 && std::string("wasduq").find(tolower(line[0])) != std::string::npos)
            return tolower(line[0]);
        std::cout << "That is not a valid command. Try again: ";
    }
    return 'q';
}

// returns true if the player went up the ladder
bool playLevel(int level, int total, Player &player) {
    Floor floor;
    floor.read(level, level == total);
    std::vector<Wombat> guards(1, Wombat(floor.den));
    player.place(floor.entrance);

    for (int steps = 1;; steps++) {
        std::cout << "\nLevel " << level << " of " << total << " | Steps: " << steps - 1
                  << " | Keys: " << player.getKeys() << '\n';
        show(floor, player, guards);
        char command = readCommand();
        if (command == 'q') return false;
        if (command != 'u') player.move(floor, command);
        else if (floor.get(player.where()) == 'L') return true;
        else std::cout << "There is no ladder here.\n";

        if (floor.get(player.where()) == 'X') {
            show(floor, player, guards);
            std::cout << "Congratulations, you have escaped the dungeon!\n";
            return false;
        }
        for (Wombat &w : guards) w.move(floor);
        if (steps % 30 == 0) {
            guards.push_back(Wombat(floor.anywhere()));
            std::cout << "The sorceress summons another wombat.\n";
        }
        for (const Wombat &w : guards) {
            if (w.touches(player)) {
                std::cout << "A wombat caught you! Back to the entrance.\n";
                player.place(floor.entrance);
                break;
            }
        }
    }
}

int main() {
    std::srand(std::time(nullptr));
    int total = 0;
    while (total < 1) {
        std::string line;
        std::cout << "Enter the number of levels (1 or more): ";
        if (!std::getline(std::cin, line)) return 0;
        std::istringstream(line) >> total;
    }
    Player player;
    try {
        int level = 1;
        while (playLevel(level, total, player)) level++;
    } catch (const std::runtime_error &e) {
        std::cerr << "Error: " << e.what() << std::endl;
        return 1;
    }
    std::cout << "Thanks for playing.\n";
}
