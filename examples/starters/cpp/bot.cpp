// A Mazecast bot for both games. It explores, and takes no notice of monsters.
// Standard output is for keys only, so print your own notes to cerr.
#include <climits>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;

// The board has a string for each row, with a dot for empty floor. Rows and columns count from 0.
vector<string> board;
int row, col, goalRow, goalCol, floorNumber;
// The number of keys in a dungeon. In a maze, it is 1 once the princess is rescued.
int carried;
// The keys that the game would accept, as in "sdfq".
string legal;

map<vector<int>, int> visits;

int &visitsTo(int r, int c) { return visits[{floorNumber, carried, r, c}]; }

bool isLegal(char key) { return legal.find(key) != string::npos; }

// In a dungeon, # is a wall, and D is a door that takes a key.
bool isOpen(int r, int c) {
  if (r < 0 || r >= (int)board.size() || c < 0 || c >= (int)board[r].size()) return false;
  return board[r][c] != '#' && (board[r][c] != 'D' || carried > 0);
}

// Goes to the neighbouring square that costs least. New squares near the goal are cheap.
char choose() {
  if (row == goalRow && col == goalCol && isLegal('u')) return 'u';
  visitsTo(row, col)++;
  char best = legal[0];
  int lowest = INT_MAX;
  for (char key : string("dsaw")) {
    int r = row + (key == 's') - (key == 'w');
    int c = col + (key == 'd') - (key == 'a');
    int cost = 10 * visitsTo(r, c) + abs(r - goalRow) + abs(c - goalCol);
    if (isLegal(key) && isOpen(r, c) && cost < lowest) {
      best = key;
      lowest = cost;
    }
  }
  return best;
}

int main() {
  // The first board comes as JSON. Skip it, and ask for plain text.
  string skipped;
  getline(cin, skipped);
  cout << "text" << endl;
  for (int rows; cin >> rows;) {
    board.resize(rows);
    for (string &line : board) cin >> line;
    cin >> row >> col >> goalRow >> goalCol >> floorNumber >> carried >> legal;
    cout << choose() << endl;
  }
}
