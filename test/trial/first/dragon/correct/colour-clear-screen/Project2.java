public class Project2 {
  public static void main(String[] args) throws Exception {
    DragonMaze game = new DragonMaze();
    game.loadMazeFile(args.length > 0 ? args[0] : "maze.txt");

    String ending = null;
    while (ending == null) {
      game.printMaze();
      if (game.moveHero()) {
        ending = DragonMaze.GREEN + "*** YOU WIN! ***";
      } else if (game.moveDragon()) {
        ending = DragonMaze.RED + "*** GAME OVER ***";
      }
      Thread.sleep(80); // less flicker
    }
    game.printMaze();
    System.out.println(ending + DragonMaze.RESET);
  }
}
