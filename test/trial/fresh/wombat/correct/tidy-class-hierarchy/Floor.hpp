#ifndef FLOOR_HPP
#define FLOOR_HPP
#include <string>

struct Position {
    int row, col;
    bool operator==(const Position& o) const { return row == o.row && col == o.col; }
    Position toward(char key) const;
};

class Floor {
public:
    explicit Floor(int number);
    ~Floor() { delete[] cells; }
    Floor(const Floor&) = delete;
    char get(Position p) const;
    void clear(Position p) { cells[p.row * width + p.col] = ' '; }
    bool isOpen(Position p) const { return get(p) != '#' && get(p) != 'D'; }
    Position randomOf(const std::string& kinds) const;
    int height = 0, width = 0;
    Position entrance{-1, -1}, den{-1, -1};
private:
    char* cells = nullptr;
};
#endif
