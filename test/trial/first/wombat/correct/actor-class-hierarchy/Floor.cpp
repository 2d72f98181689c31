#include "Floor.hpp"
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

void Floor::release() {
    for (int y = 0; grid && y < height; y++)
        delete[] grid[y];
    delete[] grid;
    grid = nullptr;
}

void Floor::read(int number, bool last) {
    std::ostringstream oss;
    oss << "floor_" << number;
    std::ifstream file(oss.str());
    if (!file)
        throw std::runtime_error("unable to open " + oss.str());
    release();
    if (!(file >> height >> width) || height <= 0 || width <= 0)
        throw std::runtime_error(oss.str() + " has no valid size line");
    grid = new char *[height]();
    entrance = den = Point{-1, -1};

    for (int y = 0; y < height; y++) {
        file.ignore(256, '\n');
        grid[y] = new char[width];
        for (int x = 0; x < width; x++) {
            char ch = file.get();
            switch (ch) {
            case 'E': entrance = Point{y, x}; break;
            case 'W': den = Point{y, x}; ch = ' '; break;
            case 'P': ch = ' '; break;
            case 'L': if (last) ch = 'X'; break;
            case '#': case 'D': case 'K': case 'T': case 'X': case ' ': break;
            default:
                throw std::runtime_error(oss.str() + " contains an illegal symbol");
            }
            grid[y][x] = ch;
        }
    }
    if (entrance.y < 0 || den.y < 0)
        throw std::runtime_error(oss.str() + " needs an entrance and a wombat");
}

char Floor::get(Point p) const {
    if (p.y < 0 || p.x < 0 || p.y >= height || p.x >= width)
        return '#';
    return grid[p.y][p.x];
}

Point Floor::anywhere() const {
    Point p;
    do {
        p = Point{std::rand() % height, std::rand() % width};
    } while (solid(p));
    return p;
}
