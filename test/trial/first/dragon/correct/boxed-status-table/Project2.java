import java.io.IOException;
import java.util.Scanner;

/** Driver for Dragon Maze. */
public class Project2 {
    public static void main(String[] args) {
        DragonMaze dragonMaze = new DragonMaze();
        try {
            dragonMaze.loadMazeFile(args[0]);
        } catch (IOException | ArrayIndexOutOfBoundsException problem) {
            System.err.println("ERROR: A readable maze file must be given on the command line.");
            return;
        }
        System.out.println("========================\n  CS 110 - DRAGON MAZE\n========================");
        Scanner input = new Scanner(System.in);
        boolean victory, defeat;
        do {
            dragonMaze.printMaze();
            victory = dragonMaze.moveHero(input);
            defeat = !victory && dragonMaze.moveDragon();
        } while (!(victory || defeat));

        System.out.println(victory ? "RESULT: YOU WIN!" : "RESULT: GAME OVER - incinerated by the dragon.");
        System.out.println("Final board:");
        dragonMaze.printMaze();
        input.close();
    }
}
