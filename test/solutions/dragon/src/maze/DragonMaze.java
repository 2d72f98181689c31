package maze;

import java.util.List;
import java.util.Random;

class DragonMaze {
  private final char[][] board;
  private final Random random = new Random();
  private final GamePiece princess;
  private GamePiece hero;
  private GamePiece dragon;
  private boolean rescued;

  DragonMaze(List<String> lines) {
    board = new char[lines.size()][];
    for (int row = 0; row < board.length; row++) board[row] = lines.get(row).toCharArray();
    hero = lift('h');
    dragon = lift('D');
    princess = lift('P');
  }

  /** Finds a piece, and leaves floor in its place. */
  private GamePiece lift(char symbol) {
    for (int row = 0; row < board.length; row++) {
      int col = new String(board[row]).indexOf(symbol);
      if (col < 0) continue;
      board[row][col] = ' ';
      return new GamePiece(row, col);
    }
    throw new IllegalArgumentException("The maze has no " + symbol);
  }

  private char tileAt(GamePiece at) {
    boolean isInside = at.row() >= 0 && at.row() < board.length && at.col() >= 0 && at.col() < board[at.row()].length;
    return isInside ? board[at.row()][at.col()] : '|';
  }

  /** False if the key is refused. */
  boolean moveHero(char key) {
    if ("wasdf".indexOf(key) < 0) return false;
    GamePiece next = hero.moved(key);
    if ("+-|".indexOf(tileAt(next)) >= 0 || next.isAt(dragon)) return false;
    hero = next;
    if (hero.isAt(princess)) rescued = true;
    return true;
  }

  void moveDragon() {
    char way = "wsad".charAt(random.nextInt(4));
    GamePiece next = dragon.moved(way);
    if (isOpenToDragon(next)) dragon = next;
  }

  private boolean isOpenToDragon(GamePiece next) {
    return tileAt(next) == ' ' && !next.isAt(hero) && (rescued || !next.isAt(princess));
  }

  boolean isWon() {
    return rescued && tileAt(hero) == 'F';
  }

  boolean isLost() {
    return dragon.adjacentTo(hero);
  }

  void print() {
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < board.length; row++) {
      for (int col = 0; col < board[row].length; col++) text.append(symbolAt(new GamePiece(row, col)));
      text.append('\n');
    }
    text.append("Hero: ").append(hero.position());
    text.append("\nDragon: ").append(dragon.position());
    text.append("\nPrincess: ").append(rescued ? "rescued" : princess.position());
    System.out.println(text);
  }

  private char symbolAt(GamePiece at) {
    if (at.isAt(hero)) return rescued ? 'H' : 'h';
    if (at.isAt(dragon)) return 'D';
    if (!rescued && at.isAt(princess)) return 'P';
    return tileAt(at);
  }
}
