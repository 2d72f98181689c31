#ifndef ACTORS_H
#define ACTORS_H

#include <cstdlib>
#include "dungeon.h"

struct Player
{
    Square square{0, 0};
    int keys = 0;
    int apples = 0;

    std::string go(Dungeon& dungeon, Square offset)
    {
        Square target{square.line + offset.line, square.column + offset.column};
        std::string report;
        switch (dungeon.symbolAt(target))
        {
            case '#':
                return "A wall is in the way. ";
            case 'D':
                if (keys == 0)
                    return "You need a key for that door. ";
                --keys;
                dungeon.blank(target);
                report = "Door opened. ";
                break;
            case 'T':
                do
                    target = dungeon.randomSquare();
                while (dungeon.symbolAt(target) == 'T');
                report = "Zap! You are somewhere else. ";
                break;
        }
        square = target;
        if (dungeon.symbolAt(square) == 'A')
        {
            ++apples;
            dungeon.blank(square);
            report += "Yum, an apple. ";
        }
        if (dungeon.symbolAt(square) == 'K')
        {
            if (keys >= 3)
                return report + "Your key ring is full. ";
            ++keys;
            dungeon.blank(square);
            report += "Key collected. ";
        }
        return report;
    }
};

struct Wombat
{
    Square square;

    void wander(const Dungeon& dungeon)
    {
        const Square around[4] = {{square.line - 1, square.column}, {square.line, square.column + 1},
                                  {square.line + 1, square.column}, {square.line, square.column - 1}};
        int first = roll(4);
        for (int n = 0; n < 4; ++n)
        {
            Square target = around[(first + n) % 4];
            if (dungeon.symbolAt(target) != '#' && dungeon.symbolAt(target) != 'D')
            {
                square = target;
                return;
            }
        }
    }

    bool reaches(const Player& player) const
    {
        return std::abs(square.line - player.square.line) + std::abs(square.column - player.square.column) <= 1;
    }
};

#endif
