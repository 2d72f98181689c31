#include "DragonMaze.h"
#include <fstream>
#include <iostream>
#include <stdexcept>

static GamePiece stepped(GamePiece piece, char key)
{
    if (key == 'w') piece.moveUp();
    if (key == 's') piece.moveDown();
    if (key == 'a') piece.moveLeft();
    if (key == 'd') piece.moveRight();
    return piece;
}

void showHelp()
{
    std::cout << "Controls:\n    w        w - up      s - down\n  a s d f    a - left    d - right\n"
              << "             f - wait    ? - help    q - quit\n"
              << "Pick up P, then get to F. Stay away from D, even diagonally!\n";
}

void DragonMaze::loadMazeFile(const std::string& path)
{
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot read " + path);
    int row = 0;
    for (std::string text; std::getline(file, text); ++row)
    {
        m_board.push_back(text);
        if (text.find('h') != text.npos) m_hero = GamePiece(row, text.find('h'), 'h');
        if (text.find('D') != text.npos) m_dragon = GamePiece(row, text.find('D'), 'D');
        if (text.find('P') != text.npos) m_princess = GamePiece(row, text.find('P'), 'P');
    }
}

void DragonMaze::printMaze() const
{
    std::cout << "\n    ";
    for (size_t c = 0; c < m_board[0].size(); ++c) std::cout << c % 10;
    std::cout << '\n';
    for (size_t r = 0; r < m_board.size(); ++r)
        std::cout << (r < 10 ? " " : "") << r << "  " << m_board[r] << '\n';
    std::cout << "Hero     x=" << m_hero.col() << " y=" << m_hero.row() << '\n';
    std::cout << "Dragon   x=" << m_dragon.col() << " y=" << m_dragon.row() << '\n';
    if (m_hero.symbol() == 'h')
        std::cout << "Princess x=" << m_princess.col() << " y=" << m_princess.row() << '\n';
    else
        std::cout << "Princess saved\n";
}

bool DragonMaze::moveHero()
{
    std::string command;
    while (std::cout << "Command? " && std::getline(std::cin, command) && command != "q")
    {
        if (command == "f") return false;
        if (command == "?") { showHelp(); continue; }
        if (command.size() != 1 || command.find_first_of("wasd") != 0)
        {
            std::cout << "Use w, a, s, d or f (? for help).\n";
            continue;
        }
        const GamePiece goal = stepped(m_hero, command[0]);
        const char tile = getCharAt(goal);
        if (std::string(" PF").find(tile) == std::string::npos)
        {
            std::cout << "You can't go that way.\n";
            continue;
        }
        setCharAt(m_hero, m_inDoorway ? 'F' : ' ');
        m_hero = goal;
        if (tile == 'P') m_hero.setSymbol('H');
        setCharAt(m_hero, m_hero.symbol());
        m_inDoorway = (tile == 'F');
        if (m_inDoorway && m_hero.symbol() == 'h') std::cout << "Aren't you forgetting someone?\n";
        return m_inDoorway && m_hero.symbol() == 'H';
    }
    std::cout << "\nBye.\n";
    std::exit(0);
}

bool DragonMaze::moveDragon()
{
    std::uniform_int_distribution<int> roll(0, 3);
    const GamePiece goal = stepped(m_dragon, "wsad"[roll(m_engine)]);
    if (std::string("+-|hHPFz").find(getCharAt(goal)) == std::string::npos)
    {
        setCharAt(m_dragon, ' ');
        m_dragon = goal;
        setCharAt(m_dragon, m_dragon.symbol());
    }
    return m_dragon.adjacentTo(m_hero);
}

char DragonMaze::getCharAt(const GamePiece& piece) const
{
    try { return m_board.at(piece.row()).at(piece.col()); }
    catch (const std::out_of_range&) { return 'z'; }
}

void DragonMaze::setCharAt(const GamePiece& piece, char value)
{
    m_board.at(piece.row()).at(piece.col()) = value;
}
