/* File Name: DragonMaze.java
 * Program Description: the board and the rules of the game. */
import java.io.File;
import java.io.FileNotFoundException;
import java.util.ArrayList;
import java.util.Random;
import java.util.Scanner;

public class DragonMaze {
    private GamePiece hero = new GamePiece();
    private GamePiece dragon = new GamePiece();
    private GamePiece princess = new GamePiece();
    private Random generator = new Random();
    private ArrayList<String> gameboard = new ArrayList<String>();

    public void loadMazeFile(String fileName) throws FileNotFoundException {
        Scanner inFile = new Scanner(new File(fileName));
        while (inFile.hasNextLine()) {
            String line = inFile.nextLine();
            int row = gameboard.size();
            if (line.contains("h")) {
                hero = new GamePiece(row, line.indexOf('h'), 'h');
            }
            if (line.contains("D")) {
                dragon = new GamePiece(row, line.indexOf('D'), 'D');
            }
            if (line.contains("P")) {
                princess = new GamePiece(row, line.indexOf('P'), 'P');
            }
            gameboard.add(line);
        }
        inFile.close();
    }

    public void printMaze() {
        for (String line : gameboard) {
            System.out.println(line);
        }
        System.out.println("Hero: " + hero.getRow() + ", " + hero.getColumn());
        System.out.println("Dragon: " + dragon.getRow() + ", " + dragon.getColumn());
        System.out.println("Princess: " + princess.getRow() + ", " + princess.getColumn());
    }

    public boolean moveHero(Scanner keyboard) {
        while (true) {
            System.out.println("Make your move! Valid moves are w, a, s, d, f (to wait)");
            String move = keyboard.nextLine();
            GamePiece next = new GamePiece(hero.getRow(), hero.getColumn(), hero.getSymbol());
            if (move.equals("w")) {
                next.moveUp();
            } else if (move.equals("s")) {
                next.moveDown();
            } else if (move.equals("a")) {
                next.moveLeft();
            } else if (move.equals("d")) {
                next.moveRight();
            } else if (move.equals("f")) {
                return false;
            } else {
                System.out.println("That is not one of the valid moves.");
                continue;
            }

            char target = getCharAt(next);
            if (target == 'F' && hero.getSymbol() != 'H') {
                System.out.println("You must rescue the princess before you can win.");
            } else if (target == ' ' || target == 'P' || target == 'F') {
                if (target == 'P') {
                    next.setSymbol('H');
                    princess = new GamePiece();
                }
                setCharAt(hero, ' ');
                hero = next;
                setCharAt(hero, hero.getSymbol());
                return target == 'F';
            } else {
                System.out.println("You cannot move into a wall.");
            }
        }
    }

    public boolean moveDragon() {
        GamePiece next = new GamePiece(dragon.getRow(), dragon.getColumn(), 'D');
        switch (generator.nextInt(4)) {
            case 0: next.moveUp(); break;
            case 1: next.moveDown(); break;
            case 2: next.moveLeft(); break;
            default: next.moveRight(); break;
        }
        if (getCharAt(next) == ' ') {
            setCharAt(dragon, ' ');
            dragon = next;
            setCharAt(dragon, 'D');
        }
        return dragon.adjacentTo(hero);
    }

    private char getCharAt(GamePiece piece) {
        if (piece.getRow() < 0 || piece.getRow() >= gameboard.size()) {
            return 'z';
        }
        String line = gameboard.get(piece.getRow());
        if (piece.getColumn() < 0 || piece.getColumn() >= line.length()) {
            return 'z';
        }
        return line.charAt(piece.getColumn());
    }

    private void setCharAt(GamePiece piece, char symbol) {
        String line = gameboard.get(piece.getRow());
        int column = piece.getColumn();
        gameboard.set(piece.getRow(), line.substring(0, column) + symbol + line.substring(column + 1));
    }
}
