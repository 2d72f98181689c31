public class Project2 {

	public static void main(String[] args) throws Exception {
		DragonMaze myMaze = new DragonMaze();
		myMaze.loadMazeFile(args[0]);
		while (true) {
			myMaze.printMaze();
			boolean win = myMaze.moveHero();
			if (win == true) {
				System.out.println("YOU WIN!!!");
				System.exit(0);
			}
			boolean lose = myMaze.moveDragon();
			if (lose == true) {
				System.exit(0);
			}
			System.out.println("");
		}
	}
}
