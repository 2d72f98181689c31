import java.util.ArrayList;
import java.util.Random;
import java.util.Scanner;
import java.io.File;

public class DragonMaze {

	private GamePiece hero;
	private GamePiece dragon;
	private GamePiece princess;
	private Random randomNum = new Random();
	private ArrayList<String> maze = new ArrayList<String>();
	static Scanner scnr = new Scanner(System.in);

	public void loadMazeFile(String fileName) throws Exception {
		File myFile = new File(fileName);
		Scanner myReader = new Scanner(myFile);
		int count = 0;
		while (myReader.hasNextLine() == true) {
			String data = myReader.nextLine();
			maze.add(data);
			for (int i = 0; i < data.length(); i++) {
				if (data.charAt(i) == 'h') { hero = new GamePiece(count, i, 'h'); }
				if (data.charAt(i) == 'D') { dragon = new GamePiece(count, i, 'D'); }
				if (data.charAt(i) == 'P') { princess = new GamePiece(count, i, 'P'); }
			}
			count++;
		}
		myReader.close();
	}

	public void printMaze() {
		for (int i = 0; i < maze.size(); i++) {
			System.out.println(maze.get(i));
		}
		System.out.println("Hero: " + hero.getRowNum() + " , " + hero.getColNum());
		System.out.println("Dragon: " + dragon.getRowNum() + " , " + dragon.getColNum());
		System.out.println("Princess: " + princess.getRowNum() + " , " + princess.getColNum());
	}

	public boolean moveHero() {
		System.out.println("Make your move!");
		System.out.println("Valid moves are w, a, s, d, f (to wait)");
		int r = hero.getRowNum();
		int c = hero.getColNum();
		char up = getCharAt(new GamePiece(r - 1, c, ' '));
		char down = getCharAt(new GamePiece(r + 1, c, ' '));
		char left = getCharAt(new GamePiece(r, c - 1, ' '));
		char right = getCharAt(new GamePiece(r, c + 1, ' '));
		setCharAt(hero, ' ');
		boolean good = false;
		while (good == false) {
			char letter = scnr.next().charAt(0);
			good = true;
			if (letter == 'w' && (up == ' ' || up == 'P' || up == 'F')) {
				hero.moveUp();
			} else if (letter == 's' && (down == ' ' || down == 'P' || down == 'F')) {
				hero.moveDown();
			} else if (letter == 'a' && (left == ' ' || left == 'P' || left == 'F')) {
				hero.moveLeft();
			} else if (letter == 'd' && (right == ' ' || right == 'P' || right == 'F')) {
				hero.moveRight();
			} else if (letter != 'f') {
				System.out.println("You cant do that, try again");
				good = false;
			}
		}
		if (getCharAt(hero) == 'P') {
			hero.setPieceChar('H');
		}
		if (getCharAt(hero) == 'F') {
			if (hero.getPieceChar() == 'H') {
				return true;
			}
			//put him back where he was
			System.out.println("You need to get the princess first");
			hero = new GamePiece(r, c, 'h');
			setCharAt(hero, 'h');
			return moveHero();
		}
		setCharAt(hero, hero.getPieceChar());
		return false;
	}

	public boolean moveDragon() {
		int num = randomNum.nextInt(4);
		int r = dragon.getRowNum();
		int c = dragon.getColNum();
		setCharAt(dragon, ' ');
		if (num == 0 && getCharAt(new GamePiece(r - 1, c, ' ')) == ' ') {
			dragon.moveUp();
		} else if (num == 1 && getCharAt(new GamePiece(r + 1, c, ' ')) == ' ') {
			dragon.moveDown();
		} else if (num == 2 && getCharAt(new GamePiece(r, c - 1, ' ')) == ' ') {
			dragon.moveLeft();
		} else if (num == 3 && getCharAt(new GamePiece(r, c + 1, ' ')) == ' ') {
			dragon.moveRight();
		}
		setCharAt(dragon, 'D');
		if (dragon.adjacentTo(hero) == true) {
			System.out.println("The dragon burned you!! GAME OVER");
			return true;
		}
		return false;
	}

	private char getCharAt(GamePiece piece) {
		if (piece.getRowNum() > -1 && piece.getRowNum() < maze.size()) {
			if (piece.getColNum() > -1 && piece.getColNum() < maze.get(piece.getRowNum()).length()) {
				return maze.get(piece.getRowNum()).charAt(piece.getColNum());
			}
		}
		return 'z';
	}

	private void setCharAt(GamePiece piece, char newChar) {
		String oldRow = maze.get(piece.getRowNum());
		String newRow = "";
		for (int i = 0; i < oldRow.length(); i++) {
			if (i == piece.getColNum()) { newRow = newRow + newChar; }
			else { newRow = newRow + oldRow.charAt(i); }
		}
		maze.set(piece.getRowNum(), newRow);
	}
}
