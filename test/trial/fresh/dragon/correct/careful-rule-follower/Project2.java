/* File Name: Project2.java
 * Program Description: plays Dragon Maze. */
import java.io.FileNotFoundException;
import java.util.Scanner;

public class Project2 {
    public static void main(String[] args) {
        if (args.length != 1) {
            System.out.println("Usage: java Project2 <maze file>");
            return;
        }
        DragonMaze game = new DragonMaze();
        try {
            game.loadMazeFile(args[0]);
        } catch (FileNotFoundException e) {
            System.out.println("The file " + args[0] + " could not be opened.");
            return;
        }
        Scanner keyboard = new Scanner(System.in);
        boolean won = false;
        boolean dead = false;
        while (!won && !dead) {
            game.printMaze();
            won = game.moveHero(keyboard);
            if (!won) {
                dead = game.moveDragon();
            }
        }
        game.printMaze();
        System.out.println(won ? "YOU WIN!" : "GAME OVER");
    }
}
