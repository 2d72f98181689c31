#pragma once
#include <random>
#include <string>
#include <vector>
#include "GamePiece.h"

void showHelp();

class DragonMaze
{
public:
    void loadMazeFile(const std::string& path);
    void printMaze() const;
    bool moveHero();
    bool moveDragon();

private:
    char getCharAt(const GamePiece& piece) const;
    void setCharAt(const GamePiece& piece, char value);

    GamePiece m_hero, m_dragon, m_princess;
    std::mt19937 m_engine{std::random_device{}()};
    std::vector<std::string> m_board;
    bool m_inDoorway = false;
};
