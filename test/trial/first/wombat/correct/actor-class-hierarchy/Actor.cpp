#include "Actor.hpp"
#include <cstdlib>
#include <iostream>
#include <vector>

Point Actor::toward(char dir) const {
    return Point{pos.y + (dir == 's') - (dir == 'w'), pos.x + (dir == 'd') - (dir == 'a')};
}

void Player::move(Floor &floor, char dir) {
    Point next = toward(dir);
    if (floor.get(next) == '#') {
        std::cout << "You cannot walk through walls.\n";
        return;
    }
    if (floor.get(next) == 'D') {
        if (keys == 0) {
            std::cout << "The door is locked.\n";
            return;
        }
        keys--;
        floor.erase(next);
        std::cout << "You unlock the door.\n";
    }
    pos = next;
    while (floor.get(pos) == 'T') {
        std::cout << "You have been teleported!\n";
        pos = floor.anywhere();
    }
    if (floor.get(pos) == 'K') {
        if (keys < 3) {
            keys++;
            floor.erase(pos);
            std::cout << "You pick up a key.\n";
        } else {
            std::cout << "You cannot carry any more keys.\n";
        }
    }
}

void Wombat::move(const Floor &floor) {
    std::vector<Point> options;
    for (char dir : {'w', 'a', 's', 'd'})
        if (!floor.solid(toward(dir)))
            options.push_back(toward(dir));
    if (!options.empty())
        pos = options[std::rand() % options.size()];
}

bool Wombat::touches(const Actor &other) const {
    return std::abs(pos.y - other.where().y) <= 1 && std::abs(pos.x - other.where().x) <= 1;
}
