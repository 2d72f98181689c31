#ifndef ACTOR_HPP
#define ACTOR_HPP
#include "Floor.hpp"

class Actor {
protected:
    Point pos = {0, 0};
    Point toward(char dir) const;
public:
    virtual ~Actor() {}
    Point where() const { return pos; }
    void place(Point p) { pos = p; }
};

class Player : public Actor {
    int keys = 0;
public:
    int getKeys() const { return keys; }
    void move(Floor &floor, char dir);
};

class Wombat : public Actor {
public:
    explicit Wombat(Point p) { pos = p; }
    void move(const Floor &floor);
    bool touches(const Actor &other) const;
};

#endif
