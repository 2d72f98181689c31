#include <iostream>
#include <fstream>
#include <sstream>
#include <vector>
#include <cstdlib>
#include <ctime>
using namespace std;

struct Actor { int r; int c; };

char** grid = NULL;
int rows = 0, cols = 0, keys = 0, steps = 0;
Actor player, start;
vector<Actor> wombats;

void freeGrid()
{
    for (int i = 0; i < rows; i++)
        delete[] grid[i];
    delete[] grid;
    grid = NULL;
    rows = 0;
}

bool load(int n)
{
    stringstream name;
    name << "floor_" << n;
    ifstream in(name.str().c_str());
    int r, c;
    if (!(in >> r >> c) || r < 1 || c < 1) {
        cout << "Error: cannot read " << name.str() << endl;
        return false;
    }
    freeGrid();
    rows = r;
    cols = c;
    grid = new char*[rows];
    for (int i = 0; i < rows; i++)
        grid[i] = new char[cols];
    wombats.clear();
    steps = 0;
    string line, ok = "#DLPWKTEX ";
    getline(in, line);
    for (int i = 0; i < rows; i++) {
        getline(in, line);
        for (int j = 0; j < cols; j++) {
            if (j >= (int)line.size() || ok.find(line[j]) == string::npos) {
                cout << "Error: bad character in " << name.str() << endl;
                return false;
            }
            Actor here = {i, j};
            grid[i][j] = line[j];
            if (line[j] == 'E') start = here;
            if (line[j] == 'W') wombats.push_back(here);
            if (line[j] == 'W' || line[j] == 'P') grid[i][j] = ' ';
        }
    }
    player = start;
    return true;
}

char at(int r, int c)
{
    if (r < 0 || c < 0 || r >= rows || c >= cols) return '#';
    return grid[r][c];
}

bool wombatAt(int r, int c)
{
    for (unsigned i = 0; i < wombats.size(); i++)
        if (wombats[i].r == r && wombats[i].c == c) return true;
    return false;
}

void show(int level)
{
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            if (player.r == i && player.c == j) cout << 'P';
            else if (wombatAt(i, j)) cout << 'W';
            else cout << grid[i][j];
        }
        cout << endl;
    }
    cout << "Level: " << level << " Keys: " << keys << " Steps: " << steps << endl;
}

Actor randomSpot()
{
    Actor a;
    char ch;
    int tries = 0;
    do {
        a.r = rand() % rows;
        a.c = rand() % cols;
        ch = grid[a.r][a.c];
    } while ((ch != ' ' && ch != 'K' && ch != 'T') || (wombatAt(a.r, a.c) && ++tries < 200)
             || (a.r == player.r && a.c == player.c));
    return a;
}

void walk(char cmd)
{
    int r = player.r + (cmd == 's') - (cmd == 'w');
    int c = player.c + (cmd == 'd') - (cmd == 'a');
    if (at(r, c) == '#') return;
    if (at(r, c) == 'D') {
        if (keys == 0) {
            cout << "Locked." << endl;
            return;
        }
        keys--;
        grid[r][c] = ' ';
    }
    player.r = r;
    player.c = c;
    while (at(player.r, player.c) == 'T') {
        cout << "Teleported." << endl;
        player = randomSpot();
    }
    if (at(player.r, player.c) == 'K' && keys < 3) {
        keys++;
        grid[player.r][player.c] = ' ';
    }
}

void wombatTurn()
{
    for (unsigned i = 0; i < wombats.size(); i++) {
        int d = rand() % 4;
        int r = wombats[i].r + (d == 0) - (d == 1);
        int c = wombats[i].c + (d == 2) - (d == 3);
        if (at(r, c) != '#' && at(r, c) != 'D' && !wombatAt(r, c)) {
            wombats[i].r = r;
            wombats[i].c = c;
        }
    }
    steps++;
    if (steps % 30 == 0) wombats.push_back(randomSpot());
    for (unsigned i = 0; i < wombats.size(); i++) {
        if (abs(wombats[i].r - player.r) + abs(wombats[i].c - player.c) <= 1) {
            cout << "A wombat caught you." << endl;
            player = start;
            break;
        }
    }
}

int main()
{
    srand(time(0));
    int levels, level = 1;
    cout << "Enter number of levels: ";
    while (!(cin >> levels) || levels < 1) {
        cin.clear();
        cin.ignore(1000, '\n');
        cout << "Enter a positive number: ";
    }
    bool playing = load(level);
    while (playing) {
        show(level);
        char cmd = ' ';
        cout << "Enter command (w a s d u q): ";
        cin >> cmd;
        while (string("wasduUq").find(cmd) == string::npos) {
            cout << "Invalid. Enter command: ";
            cin >> cmd;
        }
        if (cmd == 'q') break;
        if (cmd != 'u' && cmd != 'U') {
            walk(cmd);
        } else if (at(player.r, player.c) != 'L') {
            cout << "No ladder here." << endl;
        } else if (level == levels) {
            cout << "That was the last level. You escaped." << endl;
            break;
        } else {
            playing = load(++level);
            continue;
        }
        if (at(player.r, player.c) == 'X') {
            show(level);
            cout << "You escaped." << endl;
            break;
        }
        wombatTurn();
    }
    freeGrid();
    return 0;
}
