#ifndef ACTOR_HPP
#define ACTOR_HPP
#include "Floor.hpp"

class Actor {
public:
    virtual ~Actor() {}
    Position where() const { return position; }
    void place(Position p) { position = p; }
    bool isNextTo(const Actor& other) const;
protected:
    Position position{0, 0};
};

class Wombat : public Actor {
public:
    explicit Wombat(Position p) { position = p; }
    void move(const Floor& floor);
};

class Player : public Actor {
public:
    static const int MAX_KEYS = 3;
    bool move(Floor& floor, char key);
    int keyCount() const { return keys; }
private:
    int keys = 0;
};
#endif
