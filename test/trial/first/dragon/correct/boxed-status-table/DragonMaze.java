import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Random;
import java.util.Scanner;

/** Holds the board and applies the rules. */
public class DragonMaze {
    private static final String BORDER = "+----------+-----+-----+";
    private GamePiece hero, dragon, princess;
    private final Random random = new Random();
    private final ArrayList<String> gameBoard = new ArrayList<>();
    private char underHero = ' ';

    public void loadMazeFile(String fileName) throws IOException {
        Scanner source = new Scanner(Path.of(fileName));
        while (source.hasNextLine()) {
            gameBoard.add(source.nextLine());
        }
        source.close();
        hero = locate('h');
        dragon = locate('D');
        princess = locate('P');
    }

    public void printMaze() {
        System.out.println();
        for (String text : gameBoard) {
            System.out.println("    " + text);
        }
        System.out.println("\n" + BORDER + "\n| Piece    | Row | Col |\n" + BORDER);
        String format = "| %-8s | %3d | %3d |%n";
        System.out.printf(format, "Hero", hero.getRow(), hero.getColumn());
        System.out.printf(format, "Dragon", dragon.getRow(), dragon.getColumn());
        if (princess != null) {
            System.out.printf(format, "Princess", princess.getRow(), princess.getColumn());
        }
        System.out.println(BORDER);
        System.out.println("Key: h = hero, H = hero + princess, D = dragon, P = princess, F = exit");
    }

    public boolean moveHero(Scanner input) {
        System.out.println("Please enter your move (w, a, s, d, or f to wait):");
        String choice = input.next().toLowerCase();
        while (!choice.matches("[wasdf]") || !isAllowed(choice)) {
            System.out.println("ERROR: \"" + choice + "\" is not a legal move. Please re-enter:");
            choice = input.next().toLowerCase();
        }
        if (!choice.equals("f")) {
            setCharAt(hero, underHero);
            hero = neighbor(hero, choice);
            underHero = getCharAt(hero);
            if (underHero == 'P') {
                princess = null;
                underHero = ' ';
                hero.setSymbol('H');
                System.out.println("NOTICE: Princess rescued.");
            }
            setCharAt(hero, hero.getSymbol());
        }
        if (underHero == 'F' && princess != null) {
            System.out.println("NOTICE: The princess is still inside the maze.");
            return false;
        }
        return underHero == 'F';
    }

    public boolean moveDragon() {
        // A hero who walks up to the dragon is burned right away.
        if (hero.adjacentTo(dragon)) {
            return true;
        }
        String[] directions = {"w", "s", "a", "d"};
        GamePiece destination = neighbor(dragon, directions[random.nextInt(directions.length)]);
        if (getCharAt(destination) == ' ') {
            setCharAt(dragon, ' ');
            setCharAt(destination, dragon.getSymbol());
            dragon = destination;
        }
        return hero.adjacentTo(dragon);
    }

    private boolean isAllowed(String choice) {
        return choice.equals("f") || String.valueOf(getCharAt(neighbor(hero, choice))).matches("[ PF]");
    }

    private GamePiece neighbor(GamePiece piece, String direction) {
        GamePiece result = new GamePiece(piece.getRow(), piece.getColumn(), piece.getSymbol());
        if ("w".equals(direction)) result.moveUp();
        else if ("a".equals(direction)) result.moveLeft();
        else if ("s".equals(direction)) result.moveDown();
        else if ("d".equals(direction)) result.moveRight();
        return result;
    }

    private GamePiece locate(char symbol) {
        for (int index = 0; index < gameBoard.size(); index++) {
            int position = gameBoard.get(index).indexOf(symbol);
            if (position != -1) return new GamePiece(index, position, symbol);
        }
        return new GamePiece();
    }

    private char getCharAt(GamePiece piece) {
        int row = piece.getRow(), column = piece.getColumn();
        if (Math.min(row, column) < 0 || row >= gameBoard.size() || column >= gameBoard.get(row).length()) {
            return 'z';
        }
        return gameBoard.get(row).charAt(column);
    }

    private void setCharAt(GamePiece piece, char value) {
        String left = gameBoard.get(piece.getRow()).substring(0, piece.getColumn());
        String right = gameBoard.get(piece.getRow()).substring(piece.getColumn() + 1);
        gameBoard.set(piece.getRow(), left + value + right);
    }
}
