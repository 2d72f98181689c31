#ifndef FLOOR_HPP
#define FLOOR_HPP

struct Point {
    int y, x;
    bool operator==(const Point &o) const { return y == o.y && x == o.x; }
};

class Floor {
    char **grid = nullptr;
    void release();
public:
    int height = 0, width = 0;
    Point entrance = {-1, -1};
    Point den = {-1, -1};
    ~Floor() { release(); }
    void read(int number, bool last);
    char get(Point p) const;
    void erase(Point p) { grid[p.y][p.x] = ' '; }
    bool solid(Point p) const { return get(p) == '#' || get(p) == 'D'; }
    Point anywhere() const;
};

#endif
