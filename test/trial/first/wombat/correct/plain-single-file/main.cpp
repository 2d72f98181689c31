#include <iostream>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>
#include <cstdlib>
#include <ctime>
using namespace std;

struct Player { int row, col, keys; };
struct Wombat { int row, col; };

char** maze = NULL;
int rows = 0, cols = 0;
int startRow, startCol;
int steps;
Player player;
vector<Wombat> wombats;

void freeMaze()
{
    if (maze == NULL)
        return;
    for (int i = 0; i < rows; i++)
        delete[] maze[i];
    delete[] maze;
    maze = NULL;
}

bool loadFloor(int level)
{
    stringstream name;
    name << "floor_" << level;
    ifstream in(name.str().c_str());
    freeMaze();
    if (!(in >> rows >> cols) || rows < 1 || cols < 1)
    {
        cout << "Could not read " << name.str() << endl;
        return false;
    }
    maze = new char*[rows];
    for (int i = 0; i < rows; i++)
        maze[i] = new char[cols];

    wombats.clear();
    string valid = "#DLPWKTEX ";
    string line;
    getline(in, line);
    for (int i = 0; i < rows; i++)
    {
        getline(in, line);
        for (int j = 0; j < cols; j++)
        {
            if (j >= (int)line.length() || valid.find(line[j]) == string::npos)
            {
                cout << "Bad character in " << name.str() << endl;
                return false;
            }
            char c = line[j];
            if (c == 'E')
            {
                startRow = i;
                startCol = j;
            }
            if (c == 'W')
            {
                Wombat w = {i, j};
                wombats.push_back(w);
            }
            if (c == 'W' || c == 'P')
                c = ' ';
            maze[i][j] = c;
        }
    }
    player.row = startRow;
    player.col = startCol;
    steps = 0;
    return true;
}

void printMaze()
{
    for (int i = 0; i < rows; i++)
    {
        for (int j = 0; j < cols; j++)
        {
            char c = maze[i][j];
            for (unsigned k = 0; k < wombats.size(); k++)
                if (wombats[k].row == i && wombats[k].col == j)
                    c = 'W';
            if (player.row == i && player.col == j)
                c = 'P';
            cout << c;
        }
        cout << endl;
    }
    cout << "Keys: " << player.keys << endl;
}

bool inside(int r, int c)
{
    return r >= 0 && r < rows && c >= 0 && c < cols;
}

bool isOpen(int r, int c)
{
    return inside(r, c) && maze[r][c] != '#' && maze[r][c] != 'D';
}

void randomSpot(int& r, int& c)
{
    do
    {
        r = rand() % rows;
        c = rand() % cols;
    } while (!isOpen(r, c));
}

void movePlayer(char dir)
{
    int r = player.row, c = player.col;
    if (dir == 'w') r--;
    if (dir == 's') r++;
    if (dir == 'a') c--;
    if (dir == 'd') c++;

    if (inside(r, c) && maze[r][c] == 'D' && player.keys > 0)
    {
        player.keys--;
        maze[r][c] = ' ';
    }
    if (!isOpen(r, c))
        return;
    while (maze[r][c] == 'T')
        randomSpot(r, c);
    if (maze[r][c] == 'K' && player.keys < 3)
    {
        player.keys++;
        maze[r][c] = ' ';
    }
    player.row = r;
    player.col = c;
}

void moveWombats()
{
    for (unsigned k = 0; k < wombats.size(); k++)
    {
        int r = wombats[k].row, c = wombats[k].col;
        switch (rand() % 4)
        {
            case 0: r--; break;
            case 1: r++; break;
            case 2: c--; break;
            case 3: c++; break;
        }
        if (isOpen(r, c))
        {
            wombats[k].row = r;
            wombats[k].col = c;
        }
    }
}

bool caught()
{
    for (unsigned k = 0; k < wombats.size(); k++)
        if (abs(wombats[k].row - player.row) + abs(wombats[k].col - player.col) <= 1)
            return true;
    return false;
}

int main()
{
    srand(time(0));
    int levels, level = 1;
    cout << "How many levels? ";
    while (!(cin >> levels) || levels < 1)
    {
        cin.clear();
        cin.ignore(1000, '\n');
        cout << "Enter a number greater than 0: ";
    }
    if (!loadFloor(level))
        return 1;

    while (true)
    {
        printMaze();
        char cmd = ' ';
        cout << "Move: ";
        cin >> cmd;
        while (string("wasduUq").find(cmd) == string::npos)
        {
            cout << "Invalid. Move: ";
            cin >> cmd;
        }
        if (cmd == 'q')
            break;

        bool climb = (cmd == 'u' || cmd == 'U');
        if (!climb)
            movePlayer(cmd);
        char here = maze[player.row][player.col];
        if (here == 'X' || (climb && here == 'L' && level == levels))
        {
            printMaze();
            cout << "You escaped!" << endl;
            break;
        }
        if (climb && here == 'L')
        {
            level++;
            if (!loadFloor(level))
                return 1;
            continue;
        }

        moveWombats();
        steps++;
        if (steps % 30 == 0)
        {
            Wombat w;
            randomSpot(w.row, w.col);
            wombats.push_back(w);
        }
        if (caught())
        {
            cout << "A wombat got you." << endl;
            player.row = startRow;
            player.col = startCol;
        }
    }
    freeMaze();
    return 0;
}
