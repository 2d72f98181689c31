// Project2.java - CS 110 Project 2
import java.util.Scanner;

public class Project2 {
    public static void main(String[] args) {
        if (args.length == 0) {
            System.out.println("Please give the maze file as an argument.");
            System.exit(1);
        }
        Scanner sc = new Scanner(System.in);
        int wins = 0, losses = 0;
        String again;
        System.out.println("Welcome to Dragon Maze!");
        do {
            DragonMaze dm = new DragonMaze();
            if (!dm.loadMazeFile(args[0])) System.exit(1);
            for (int turn = 1; ; turn++) {
                System.out.println("\n----- Turn " + turn + " -----");
                dm.printMaze();
                if (dm.moveHero(sc)) {
                    System.out.println("YOU WIN! You escaped in " + turn + " turns.");
                    wins++;
                    break;
                }
                if (dm.moveDragon()) {
                    System.out.println();
                    dm.printMaze();
                    System.out.println("GAME OVER! The dragon got you on turn " + turn + ".");
                    losses++;
                    break;
                }
            }
            System.out.println("Wins: " + wins + "  Losses: " + losses);
            do {
                System.out.print("Play again? (y/n) ");
                again = sc.nextLine().trim().toLowerCase();
            } while (!again.startsWith("y") && !again.startsWith("n"));
        } while (again.startsWith("y"));
        System.out.println("Goodbye!");
    }
}
