import java.io.*;

public class Project2 {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        DragonMaze m = new DragonMaze();
        m.loadMazeFile(args[0]);
        do {
            m.printMaze();
            if (m.moveHero(in)) {
                System.out.println("You win!");
                return;
            }
        } while (!m.moveDragon());
        System.out.println("Game over.");
    }
}
