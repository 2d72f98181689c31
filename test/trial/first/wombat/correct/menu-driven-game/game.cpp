#include "game.h"
#include "input.h"
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
using namespace std;

static Pos shifted(Pos p, char dir) {
    switch (dir) {
        case 'w': p.first--; break;
        case 's': p.first++; break;
        case 'a': p.second--; break;
        case 'd': p.second++; break;
    }
    return p;
}

bool Game::load() {
    ostringstream path;
    path << "floor_" << level << ".txt";
    ifstream fin(path.str());
    if (!(fin >> nRows >> nCols) || nRows <= 0 || nCols <= 0) {
        cout << "ERROR: " << path.str() << " is missing or unreadable." << endl;
        return false;
    }
    delete[] board;
    board = new char[nRows * nCols];
    wombats.clear();
    int n = 0;
    char ch;
    while (n < nRows * nCols && fin.get(ch)) {
        if (ch == '\n' || ch == '\r')
            continue;
        if (string("#DLPWKTEX ").find(ch) == string::npos) {
            cout << "ERROR: invalid character '" << ch << "' in " << path.str() << "." << endl;
            return false;
        }
        Pos p(n / nCols, n % nCols);
        if (ch == 'E') entry = p;
        if (ch == 'W') wombats.push_back(Wombat{p});
        board[n++] = (ch == 'W' || ch == 'P') ? ' ' : ch;
    }
    if (n < nRows * nCols) {
        cout << "ERROR: " << path.str() << " is too short." << endl;
        return false;
    }
    player.at = entry;
    turn = 0;
    return true;
}

char Game::peek(Pos p) {
    if (p.first < 0 || p.first >= nRows || p.second < 0 || p.second >= nCols)
        return '#';
    return board[p.first * nCols + p.second];
}

Pos Game::randomPos() {
    Pos p(-1, -1);
    while (peek(p) == '#' || peek(p) == 'D' || peek(p) == 'L' || peek(p) == 'X')
        p = Pos(rand() % nRows, rand() % nCols);
    return p;
}

void Game::display() {
    cout << string(30, '-') << endl;
    for (int r = 0; r < nRows; r++) {
        for (int c = 0; c < nCols; c++) {
            bool wombatHere = false;
            for (auto &w : wombats)
                wombatHere = wombatHere || w.at == Pos(r, c);
            cout << (player.at == Pos(r, c) ? 'P' : wombatHere ? 'W' : peek(Pos(r, c)));
        }
        cout << endl;
    }
    cout << string(30, '-') << endl;
    cout << "LEVEL:   " << level << "\nTURN:    " << turn << "\nKEYS:    " << player.keyCount
         << "\nWOMBATS: " << wombats.size() << endl;
}

void Game::playerStep(char dir) {
    Pos to = shifted(player.at, dir);
    if (peek(to) == '#' || (peek(to) == 'D' && player.keyCount < 1)) {
        cout << "Blocked." << endl;
        return;
    }
    while (peek(to) == 'T')
        to = randomPos();
    char &square = board[to.first * nCols + to.second];
    if (square == 'D') {
        player.keyCount--;
        square = ' ';
    } else if (square == 'K' && player.keyCount < 3) {
        player.keyCount++;
        square = ' ';
    }
    player.at = to;
}

void Game::wombatStep() {
    for (auto &w : wombats) {
        Pos to = shifted(w.at, "wasd"[rand() % 4]);
        if (peek(to) != '#' && peek(to) != 'D')
            w.at = to;
    }
    if (++turn % 30 == 0)
        wombats.push_back(Wombat{randomPos()});
}

void Game::checkCapture() {
    for (auto &w : wombats) {
        int distance = abs(w.at.first - player.at.first) + abs(w.at.second - player.at.second);
        if (distance <= 1 && player.at != entry) {
            cout << "CAPTURED. Returning to entry." << endl;
            player.at = entry;
        }
    }
}

void Game::run() {
    if (!load())
        return;
    while (true) {
        display();
        char c = getLetter("(W) Up (A) Left (S) Down (D) Right (U) Ladder (Q) Quit\nSelection: ", "wasduq");
        if (c == 'q')
            return;
        if (c == 'u' && peek(player.at) == 'L') {
            if (level++ == lastLevel)
                break;
            if (!load())
                return;
            continue;
        }
        if (c == 'u')
            cout << "Not on a ladder." << endl;
        else
            playerStep(c);
        if (peek(player.at) == 'X') {
            display();
            break;
        }
        checkCapture();
        wombatStep();
        checkCapture();
    }
    cout << "MAZE COMPLETE. You are free." << endl;
}
