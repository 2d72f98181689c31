#include "game.h"
#include "input.h"
#include <cstdlib>
#include <ctime>
#include <iostream>
using namespace std;

int main() {
    srand(time(nullptr));
    cout << "===== WOMBAT MAZE =====" << endl;
    int levels = getInt("Number of levels (1-3): ", 1, 3);
    int option = 1;
    while (option != 3) {
        if (option == 2)
            levels = getInt("Number of levels (1-3): ", 1, 3);
        Game game(levels);
        game.run();
        cout << "\n===== MENU =====\n1. Restart\n2. Change number of levels\n3. Exit program\n";
        option = getInt("Option: ", 1, 3);
    }
    return 0;
}
