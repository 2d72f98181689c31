#include <iostream>
#include "DragonMaze.h"

int main(int argc, char** argv)
{
    DragonMaze maze;
    try
    {
        maze.loadMazeFile(argc > 1 ? argv[1] : "maze.txt");
    }
    catch (const std::exception& error)
    {
        std::cerr << "Error: " << error.what() << '\n';
        return EXIT_FAILURE;
    }
    std::cout << "###############\n# Dragon Maze #\n###############\n";
    showHelp();

    bool escaped = false;
    do
    {
        maze.printMaze();
        escaped = maze.moveHero();
    } while (!escaped && !maze.moveDragon());

    maze.printMaze();
    std::cout << (escaped ? "You got her out alive. You win!\n" : "Toasted by the dragon. Game over!\n");
    std::cout << "Press Enter to exit...";
    std::cin.get();
}
