// Project 2 - Dragon Maze
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

class GamePiece {
    int row, col;
    char symbol;
public:
    GamePiece() { row = -1; col = -1; symbol = '\0'; }
    GamePiece(int r, int c, char s) { row = r; col = c; symbol = s; }
    void moveUp() { row--; }
    void moveDown() { row++; }
    void moveLeft() { col--; }
    void moveRight() { col++; }
    int getRow() const { return row; }
    int getCol() const { return col; }
    char getSymbol() const { return symbol; }
    void setSymbol(char s) { symbol = s; }
    bool adjacentTo(GamePiece p) const {
        return (row == p.row && abs(col - p.col) == 1) || (col == p.col && abs(row - p.row) == 1);
    }
};

class DragonMaze {
    GamePiece hero, dragon, princess;
    vector<string> maze;
    char getCharAt(GamePiece p) const;
    void setCharAt(GamePiece p, char c) { maze[p.getRow()][p.getCol()] = c; }
public:
    bool loadMazeFile(string filename);
    void printMaze() const;
    bool moveHero();
    bool moveDragon();
};

char DragonMaze::getCharAt(GamePiece p) const {
    if (p.getRow() < 0 || p.getRow() >= (int)maze.size())
        return 'z';
    if (p.getCol() < 0 || p.getCol() >= (int)maze[p.getRow()].size())
        return 'z';
    return maze[p.getRow()][p.getCol()];
}

bool DragonMaze::loadMazeFile(string filename) {
    ifstream fin(filename.c_str());
    if (fin.fail())
        return false;
    string line;
    while (getline(fin, line)) {
        for (unsigned i = 0; i < line.size(); i++) {
            if (line[i] == 'h') hero = GamePiece(maze.size(), i, 'h');
            if (line[i] == 'D') dragon = GamePiece(maze.size(), i, 'D');
            if (line[i] == 'P') princess = GamePiece(maze.size(), i, 'P');
        }
        maze.push_back(line);
    }
    return true;
}

void DragonMaze::printMaze() const {
    cout << endl;
    for (unsigned i = 0; i < maze.size(); i++)
        cout << maze[i] << endl;
    cout << "Hero:\t\t(" << hero.getRow() << "," << hero.getCol() << ")" << endl;
    cout << "Dragon:\t\t(" << dragon.getRow() << "," << dragon.getCol() << ")" << endl;
    if (hero.getSymbol() == 'H')
        cout << "Princess:\twith hero" << endl;
    else
        cout << "Princess:\t(" << princess.getRow() << "," << princess.getCol() << ")" << endl;
}

bool DragonMaze::moveHero() {
    GamePiece temp;
    char space;
    bool valid = false;
    while (!valid) {
        char input = ' ';
        cout << "Your move (w a s d f): ";
        cin >> input;
        temp = hero;
        switch (input) {
            case 'w': case 'W': temp.moveUp(); break;
            case 's': case 'S': temp.moveDown(); break;
            case 'a': case 'A': temp.moveLeft(); break;
            case 'd': case 'D': temp.moveRight(); break;
            case 'f': case 'F': return false;
        }
        space = getCharAt(temp);
        valid = space == ' ' || space == 'P' || (space == 'F' && hero.getSymbol() == 'H');
        if (!valid && space == 'F')
            cout << "Rescue the princess before you leave!" << endl;
        else if (!valid)
            cout << "Not a valid move!" << endl;
    }
    setCharAt(hero, ' ');
    hero = temp;
    if (space == 'P')
        hero.setSymbol('H');
    setCharAt(hero, hero.getSymbol());
    return space == 'F';
}

bool DragonMaze::moveDragon() {
    GamePiece temp = dragon;
    switch (rand() % 4) {
        case 0: temp.moveUp(); break;
        case 1: temp.moveDown(); break;
        case 2: temp.moveLeft(); break;
        case 3: temp.moveRight(); break;
    }
    if (getCharAt(temp) == ' ') {
        setCharAt(dragon, ' ');
        setCharAt(temp, 'D');
        dragon = temp;
    }
    return dragon.adjacentTo(hero);
}

int main(int argc, char* argv[]) {
    srand(time(0));
    DragonMaze game;
    if (argc < 2 || !game.loadMazeFile(argv[1])) {
        cout << "Error opening maze file." << endl;
        return 1;
    }
    bool done = false;
    while (!done) {
        game.printMaze();
        if (game.moveHero()) {
            game.printMaze();
            cout << "Congratulations, YOU WIN!" << endl;
            done = true;
        } else if (game.moveDragon()) {
            game.printMaze();
            cout << "You have been incinerated. GAME OVER." << endl;
            done = true;
        }
    }
    return 0;
}
