package maze;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;

public class Project2 {
  public static void main(String[] args) throws IOException {
    Scanner input = new Scanner(System.in);
    DragonMaze game = new DragonMaze(Files.readAllLines(Path.of(args.length > 0 ? args[0] : "maze.txt")));
    String ending = null;
    while (ending == null) {
      game.print();
      System.out.println("Make your move! Valid moves are w, a, s, d, f (to wait)");
      if (!input.hasNext()) return;
      char key = Character.toLowerCase(input.next().charAt(0));
      if (!game.moveHero(key)) continue;
      if (game.isWon()) ending = "YOU WIN!";
      else {
        game.moveDragon();
        if (game.isLost()) ending = "GAME OVER";
      }
    }
    game.print();
    System.out.println(ending);
  }
}
