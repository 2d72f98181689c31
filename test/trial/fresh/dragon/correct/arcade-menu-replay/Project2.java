import java.io.IOException;
import java.util.Scanner;

public class Project2 {
  static Scanner pad = new Scanner(System.in);
  static int turn;
  static int hiScore;
  static boolean rescued;

  public static void main(String[] args) throws IOException {
    String path = "maze.txt";
    if (args.length > 0) path = args[0];
    System.out.println("*****************************");
    System.out.println("*   D R A G O N   M A Z E   *");
    System.out.println("*        free play          *");
    System.out.println("*****************************");
    String pick = "";
    while (!pick.equals("1")) {
      System.out.println("1) Start game\n2) How to play\n3) Quit");
      System.out.print("SELECT >> ");
      pick = pad.nextLine().trim();
      if (pick.equals("3")) return;
      if (pick.equals("2")) {
        System.out.println("You are h. Grab P, then run to F and YOU WIN. Next to D = GAME OVER.");
      } else if (!pick.equals("1")) {
        System.out.println("1, 2 or 3 only!");
      }
    }
    String again;
    do {
      play(path);
      do {
        System.out.print("PLAY AGAIN? (y/n) >> ");
        again = pad.nextLine().trim().toLowerCase();
      } while (!again.equals("y") && !again.equals("n"));
    } while (again.equals("y"));
    System.out.println("HI-SCORE " + hiScore + ". THANKS FOR PLAYING");
  }

  static void play(String path) throws IOException {
    DragonMaze maze = new DragonMaze();
    maze.loadMazeFile(path);
    turn = 1;
    rescued = false;
    while (true) {
      maze.printMaze();
      boolean cleared = maze.moveHero();
      turn++;
      if (cleared) {
        int score = Math.max(100, 5000 - 10 * turn);
        hiScore = Math.max(hiScore, score);
        maze.printMaze();
        System.out.println("$$$ STAGE CLEAR - YOU WIN! $$$  SCORE " + score);
        return;
      }
      if (maze.moveDragon()) {
        maze.printMaze();
        System.out.println("xxx TOASTED! GAME OVER xxx");
        return;
      }
    }
  }
}
