#include "dungeon.h"
#include <cstdlib>
#include <ctime>
#include <iostream>
using std::cout;

static std::string listen(const char* question)
{
    std::string word;
    cout << question;
    if (!(std::cin >> word)) exit(0);
    return word;
}

int main()
{
    srand(time(nullptr));
    cout << "THE WOMBATS OF THE HOLLOW TOWER\n\n"
            "It is midnight, as it has been for some years. The minion, who has no\n"
            "soul and little training, has left your cell unlocked.\n\n"
            "Creep with w, a, s and d. Ascend a ladder with u. Despair with q.\n\n";
    std::string answer = listen("How many levels lie between you and the moon (1 to 3)? ");
    while (answer != "1" && answer != "2" && answer != "3")
        answer = listen("The tower knows only 1, 2 or 3. How many levels? ");
    int last = std::stoi(answer), storey = 1;

    Dungeon tower;
    if (!tower.unveil(storey)) return 1;
    for (;;)
    {
        tower.describe();
        std::string deed = listen("What will you do? ");
        while (deed.size() > 1 || std::string("wasduUq").find(deed) == std::string::npos)
            deed = listen("The dark does not understand. (w, a, s, d, u, q) ");
        if (deed == "q")
        {
            if (tolower(listen("Will you truly abandon hope? (y/n) ")[0]) != 'y') continue;
            cout << "You sit down, and the snuffling draws near. FINIS.\n";
            return 0;
        }
        if (deed != "u" && deed != "U")
            tower.creep(deed[0]);
        else if (tower.beneathYou() != 'L')
            cout << "You reach for a rung and find only cobweb.\n";
        else if (storey == last)
            break;
        else if (tower.unveil(++storey))
            continue;
        else
            return 1;
        if (tower.beneathYou() == 'X') break;
        tower.timePasses();
    }
    tower.describe();
    cout << "Moonlight. Wet grass. You are free, and shall never visit a zoo again. FINIS.\n";
}
