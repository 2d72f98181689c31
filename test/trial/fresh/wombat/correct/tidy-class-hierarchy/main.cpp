#include "Actor.hpp"
#include <cctype>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <vector>

static std::string ask(const std::string& prompt) {
    std::string line;
    std::cout << prompt;
    if (!std::getline(std::cin, line)) throw std::runtime_error("input ended");
    return line;
}

static void draw(const Floor& floor, const Player& player, const std::vector<Wombat>& wombats, int n, int total, int steps) {
    std::vector<std::string> view(floor.height);
    for (int r = 0; r < floor.height; ++r)
        for (int c = 0; c < floor.width; ++c) view[r] += floor.get({r, c});
    for (const Wombat& w : wombats) view[w.where().row][w.where().col] = 'W';
    view[player.where().row][player.where().col] = 'P';
    std::cout << "\n---------- Floor " << n << " of " << total << " ----------\n";
    for (const std::string& row : view) std::cout << row << '\n';
    std::cout << "Keys held   : " << player.keyCount() << '/' << Player::MAX_KEYS << "\nSteps taken : " << steps
              << "\nWombats     : " << wombats.size() << '\n';
}

static std::string play(int total) {
    Player player;
    int steps = 0;
    for (int n = 1; n <= total; ++n) {
        Floor floor(n);
        std::vector<Wombat> wombats{Wombat(floor.den)};
        player.place(floor.entrance);
        steps = 0;
        while (true) {
            draw(floor, player, wombats, n, total, steps);
            std::string line = ask("Command (w/a/s/d move, u ladder, q quit): ");
            while (line.size() != 1 || line.find_first_of("wasduqWASDUQ") != 0)
                line = ask("Please enter exactly one of w, a, s, d, u, q: ");
            char key = std::tolower(line[0]);
            if (key == 'q') return "Session ended at your request.";
            if (key == 'u') {
                if (floor.get(player.where()) == 'L') break;
                std::cout << "[blocked] You are not standing on a ladder.\n";
                continue;
            }
            if (!player.move(floor, key)) continue;
            ++steps;
            if (floor.get(player.where()) == 'X') {
                draw(floor, player, wombats, n, total, steps);
                return "Congratulations. You have reached the exit.";
            }
            for (Wombat& w : wombats) w.move(floor);
            if (steps % 30 == 0) {
                Wombat fresh(player.where());
                while (fresh.isNextTo(player)) fresh.place(floor.randomOf(" "));
                wombats.push_back(fresh);
                std::cout << "[warning] An additional wombat has been summoned.\n";
            }
            for (const Wombat& w : wombats) {
                if (!w.isNextTo(player)) continue;
                std::cout << "[warning] Caught by a wombat. Returning to the entrance.\n";
                player.place(floor.entrance);
                break;
            }
        }
    }
    return "Congratulations. You have climbed out of the top floor.";
}

int main() {
    std::srand(std::time(nullptr));
    std::cout << "Wombat Dungeon, version 1.0\n"
              << "Legend: P player, W wombat, K key, D door, T teleport, L ladder, E entrance, X exit\n";
    try {
        int total = 0;
        while (total < 1 || total > 3) {
            std::istringstream reply(ask("Number of levels (1-3): "));
            if (!(reply >> total)) total = 0;
        }
        std::string outcome = play(total);
        std::cout << outcome << std::endl;
    } catch (const std::runtime_error& problem) {
        std::cout << "[error] " << problem.what() << std::endl;
        return 1;
    }
}
