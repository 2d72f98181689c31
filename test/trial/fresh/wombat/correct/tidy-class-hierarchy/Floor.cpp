#include "Floor.hpp"
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

Position Position::toward(char key) const {
    switch (key) {
        case 'w': return {row - 1, col};
        case 's': return {row + 1, col};
        case 'a': return {row, col - 1};
        default:  return {row, col + 1};
    }
}

Floor::Floor(int number) {
    std::ostringstream name;
    name << "floor_" << number;
    std::ifstream file(name.str());
    if (!(file >> height >> width) || height <= 0 || width <= 0)
        throw std::runtime_error(name.str() + " is missing or has no size line");
    std::string line, all;
    std::getline(file, line);
    for (int r = 0; r < height; ++r) {
        if (!std::getline(file, line) || static_cast<int>(line.size()) != width)
            throw std::runtime_error(name.str() + " has a row of the wrong length");
        if (line.find_first_not_of("#DLPWKTEX ") != std::string::npos)
            throw std::runtime_error(name.str() + " contains an invalid character");
        all += line;
    }
    if (all.find('E') == std::string::npos || all.find('W') == std::string::npos)
        throw std::runtime_error(name.str() + " needs an E and a W");
    cells = new char[height * width];
    for (int i = 0; i < height * width; ++i) {
        if (all[i] == 'E') entrance = {i / width, i % width};
        if (all[i] == 'W') den = {i / width, i % width};
        cells[i] = (all[i] == 'W' || all[i] == 'P') ? ' ' : all[i];
    }
}

char Floor::get(Position p) const {
    bool inside = p.row >= 0 && p.row < height && p.col >= 0 && p.col < width;
    return inside ? cells[p.row * width + p.col] : '#';
}

Position Floor::randomOf(const std::string& kinds) const {
    while (true) {
        Position p{std::rand() % height, std::rand() % width};
        if (kinds.find(get(p)) != std::string::npos) return p;
    }
}
