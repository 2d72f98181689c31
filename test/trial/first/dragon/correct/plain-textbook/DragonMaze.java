/* File Name: DragonMaze.java
 * Program Description: the maze and its rules */
import java.io.File;
import java.io.FileNotFoundException;
import java.util.ArrayList;
import java.util.Random;
import java.util.Scanner;

public class DragonMaze {
    private GamePiece hero;
    private GamePiece dragon;
    private GamePiece princess;
    private Random rand = new Random();
    private ArrayList<String> board = new ArrayList<String>();
    private boolean onExit = false;

    public void loadMazeFile(String fileName) throws FileNotFoundException {
        Scanner file = new Scanner(new File(fileName));
        while (file.hasNextLine()) {
            String line = file.nextLine();
            int row = board.size();
            if (line.contains("h")) hero = new GamePiece(row, line.indexOf('h'), 'h');
            if (line.contains("D")) dragon = new GamePiece(row, line.indexOf('D'), 'D');
            if (line.contains("P")) princess = new GamePiece(row, line.indexOf('P'), 'P');
            board.add(line);
        }
        file.close();
    }

    public void printMaze() {
        for (String line : board) {
            System.out.println(line);
        }
        System.out.println("Hero: " + hero.getRow() + ", " + hero.getCol());
        System.out.println("Dragon: " + dragon.getRow() + ", " + dragon.getCol());
        if (hero.getSymbol() == 'h') {
            System.out.println("Princess: " + princess.getRow() + ", " + princess.getCol());
        }
    }

    public boolean moveHero(Scanner keyboard) {
        while (true) {
            System.out.println("Make your move! Valid moves are w, a, s, d, f (to wait)");
            String move = keyboard.next();
            GamePiece next = new GamePiece(hero.getRow(), hero.getCol(), hero.getSymbol());
            switch (move) {
                case "w": next.moveUp(); break;
                case "s": next.moveDown(); break;
                case "a": next.moveLeft(); break;
                case "d": next.moveRight(); break;
                case "f": return false;
                default:
                    System.out.println("Invalid input.");
                    continue;
            }
            char target = getCharAt(next);
            if (target == ' ' || target == 'P' || target == 'F') {
                if (target == 'P') {
                    next.setSymbol('H');
                }
                setCharAt(hero, onExit ? 'F' : ' ');
                hero = next;
                setCharAt(hero, hero.getSymbol());
                onExit = target == 'F';
                return onExit && hero.getSymbol() == 'H';
            }
            System.out.println("Invalid move.");
        }
    }

    public boolean moveDragon() {
        GamePiece next = new GamePiece(dragon.getRow(), dragon.getCol(), 'D');
        switch (rand.nextInt(4)) {
            case 0: next.moveUp(); break;
            case 1: next.moveDown(); break;
            case 2: next.moveLeft(); break;
            case 3: next.moveRight(); break;
        }
        if (getCharAt(next) == ' ') {
            setCharAt(dragon, ' ');
            dragon = next;
            setCharAt(dragon, 'D');
        }
        return dragon.adjacentTo(hero);
    }

    private char getCharAt(GamePiece piece) {
        if (piece.getRow() < 0 || piece.getRow() >= board.size()) return 'z';
        String line = board.get(piece.getRow());
        if (piece.getCol() < 0 || piece.getCol() >= line.length()) return 'z';
        return line.charAt(piece.getCol());
    }

    private void setCharAt(GamePiece piece, char c) {
        String line = board.get(piece.getRow());
        board.set(piece.getRow(), line.substring(0, piece.getCol()) + c + line.substring(piece.getCol() + 1));
    }
}
