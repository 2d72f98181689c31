#include "Actor.hpp"
#include <cstdlib>
#include <iostream>

bool Actor::isNextTo(const Actor& other) const {
    return std::abs(position.row - other.position.row) < 2 && std::abs(position.col - other.position.col) < 2;
}

void Wombat::move(const Floor& floor) {
    Position next = position.toward("wasd"[std::rand() % 4]);
    if (floor.isOpen(next)) position = next;
}

bool Player::move(Floor& floor, char key) {
    Position next = position.toward(key);
    if (floor.get(next) == 'D' && keys > 0) {
        --keys;
        floor.clear(next);
        std::cout << "[info] Door unlocked; one key used.\n";
    }
    if (!floor.isOpen(next)) {
        std::cout << (floor.get(next) == 'D' ? "[blocked] That door requires a key.\n" : "[blocked] That is a wall.\n");
        return false;
    }
    for (position = next; floor.get(position) == 'T'; position = floor.randomOf(" KTE"))
        std::cout << "[info] Teleport square activated.\n";
    if (floor.get(position) == 'K') {
        if (keys == MAX_KEYS) {
            std::cout << "[info] Inventory full; key left in place.\n";
        } else {
            ++keys;
            floor.clear(position);
            std::cout << "[info] Key collected.\n";
        }
    }
    return true;
}
