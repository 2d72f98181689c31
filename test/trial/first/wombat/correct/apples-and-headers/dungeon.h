#ifndef DUNGEON_H
#define DUNGEON_H

#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

inline int roll(int sides)
{
    static std::mt19937 engine{std::random_device{}()};
    return std::uniform_int_distribution<int>(0, sides - 1)(engine);
}

struct Square
{
    int line;
    int column;
};

struct Dungeon
{
    std::vector<std::string> plan;

    // gives back an empty string when the file is fine
    std::string open(int number)
    {
        std::stringstream builder;
        builder << "floor_" << number;
        const std::string name = builder.str();
        std::ifstream source(name);
        int lines = 0, columns = 0;
        if (!source.is_open())
            return name + " does not exist";
        if (!(source >> lines >> columns) || lines < 1 || columns < 1)
            return name + " must begin with its size";
        source.ignore(100, '\n');
        plan = std::vector<std::string>(lines);
        for (auto& text : plan)
        {
            if (!std::getline(source, text))
                return name + " ends too early";
            text.resize(columns, ' ');
            for (char symbol : text)
                if (std::string("#DLPWKTEXA ").find(symbol) == std::string::npos)
                    return name + " has a stray " + symbol + " in it";
        }
        return findAll("E").empty() ? name + " has no starting square" : "";
    }

    std::vector<Square> findAll(const std::string& symbols) const
    {
        std::vector<Square> found;
        for (int l = 0; l < (int)plan.size(); ++l)
            for (int c = 0; c < (int)plan[l].size(); ++c)
                if (symbols.find(plan[l][c]) != std::string::npos)
                    found.push_back({l, c});
        return found;
    }

    Square randomSquare() const
    {
        auto choices = findAll(" KATE");
        return choices[roll(choices.size())];
    }

    char symbolAt(Square s) const
    {
        bool onMap = s.line >= 0 && s.line < (int)plan.size() && s.column >= 0 && s.column < (int)plan[0].size();
        return onMap ? plan[s.line][s.column] : '#';
    }

    void blank(Square s) { plan[s.line][s.column] = ' '; }
};

#endif
