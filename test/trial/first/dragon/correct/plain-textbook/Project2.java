/* File Name: Project2.java
 * Program Description: plays Dragon Maze */
import java.io.FileNotFoundException;
import java.util.Scanner;

public class Project2 {
    public static void main(String[] args) throws FileNotFoundException {
        if (args.length != 1) {
            System.out.println("Usage: java Project2 <maze file>");
            return;
        }
        Scanner keyboard = new Scanner(System.in);
        DragonMaze maze = new DragonMaze();
        maze.loadMazeFile(args[0]);

        boolean won = false;
        boolean dead = false;
        while (!won && !dead) {
            maze.printMaze();
            won = maze.moveHero(keyboard);
            if (!won) {
                dead = maze.moveDragon();
            }
        }
        maze.printMaze();
        System.out.println(won ? "YOU WIN!" : "GAME OVER");
    }
}
