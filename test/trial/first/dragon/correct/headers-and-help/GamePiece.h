#pragma once
#include <algorithm>
#include <cstdlib>

class GamePiece
{
public:
    GamePiece() = default;
    GamePiece(int row, int col, char symbol) : m_row(row), m_col(col), m_symbol(symbol) {}

    void moveUp() { --m_row; }
    void moveDown() { ++m_row; }
    void moveLeft() { --m_col; }
    void moveRight() { ++m_col; }
    int row() const { return m_row; }
    int col() const { return m_col; }
    char symbol() const { return m_symbol; }
    void setSymbol(char symbol) { m_symbol = symbol; }

    bool adjacentTo(const GamePiece& rhs) const
    {
        return std::max(std::abs(m_row - rhs.m_row), std::abs(m_col - rhs.m_col)) == 1;
    }

private:
    int m_row = -1;
    int m_col = -1;
    char m_symbol = 0;
};
