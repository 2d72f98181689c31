// DragonMaze.java - CS 110 Project 2
import java.io.File;
import java.util.*;

public class DragonMaze {
    private GamePiece player = new GamePiece();
    private GamePiece dragon = new GamePiece();
    private GamePiece princess = new GamePiece();
    private Random generator = new Random();
    private ArrayList<String> rows = new ArrayList<>();

    public boolean loadMazeFile(String filename) {
        try {
            Scanner fs = new Scanner(new File(filename));
            for (int i = 0; fs.hasNextLine(); i++) {
                rows.add(fs.nextLine());
                for (int j = 0; j < rows.get(i).length(); j++) {
                    switch (rows.get(i).charAt(j)) {
                    case 'h': player = new GamePiece(i, j, 'h'); break;
                    case 'D': dragon = new GamePiece(i, j, 'D'); break;
                    case 'P': princess = new GamePiece(i, j, 'P'); break;
                    }
                }
            }
            fs.close();
            return true;
        } catch (Exception e) {
            System.out.println("Could not open " + filename);
            return false;
        }
    }

    public void printMaze() {
        System.out.println(String.join("\n", rows));
        System.out.println("Hero position: [" + player.getR() + "][" + player.getC() + "]");
        System.out.println("Dragon position: [" + dragon.getR() + "][" + dragon.getC() + "]");
        GamePiece her = player.getSym() == 'H' ? player : princess;
        System.out.println("Princess position: [" + her.getR() + "][" + her.getC() + "]");
    }

    public boolean moveHero(Scanner sc) {
        System.out.print("Enter a move (w=up, s=down, a=left, d=right, f=wait): ");
        String typed = sc.nextLine();
        if (typed.length() != 1 || !"wasdf".contains(typed)) {
            System.out.println("That's not one of the options.");
            return moveHero(sc);
        }
        char key = typed.charAt(0);
        if (key == 'f') return false;

        shift(player, key);
        char spot = getCharAt(player);
        shift(player, opposite(key));
        if (spot == 'F' && player.getSym() == 'h') {
            System.out.println("You can't leave yet, go back for the princess!");
            return moveHero(sc);
        }
        if (spot != ' ' && spot != 'P' && spot != 'F') {
            System.out.println("There's a wall there.");
            return moveHero(sc);
        }
        setCharAt(player, ' ');
        shift(player, key);
        if (spot == 'P') player.setSym('H');
        setCharAt(player, player.getSym());
        return spot == 'F';
    }

    public boolean moveDragon() {
        char[] keys = { 'w', 's', 'a', 'd' };
        char key = keys[generator.nextInt(4)];
        setCharAt(dragon, ' ');
        shift(dragon, key);
        if (getCharAt(dragon) != ' ') shift(dragon, opposite(key));
        setCharAt(dragon, dragon.getSym());
        return dragon.adjacentTo(player);
    }

    private void shift(GamePiece gp, char key) {
        if (key == 'w') gp.moveUp();
        else if (key == 's') gp.moveDown();
        else if (key == 'a') gp.moveLeft();
        else gp.moveRight();
    }

    private char opposite(char key) {
        return "swda".charAt("wsad".indexOf(key));
    }

    private char getCharAt(GamePiece gp) {
        if (gp.getR() < 0 || gp.getC() < 0 || gp.getR() > rows.size() - 1
                || gp.getC() > rows.get(gp.getR()).length() - 1) {
            return 'z';
        }
        return rows.get(gp.getR()).charAt(gp.getC());
    }

    private void setCharAt(GamePiece gp, char ch) {
        StringBuffer buf = new StringBuffer(rows.get(gp.getR()));
        rows.set(gp.getR(), buf.replace(gp.getC(), gp.getC() + 1, "" + ch).toString());
    }
}
