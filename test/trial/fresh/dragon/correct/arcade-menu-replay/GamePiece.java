public class GamePiece {
  private int y = -1;
  private int x = -1;
  private char sprite = 0;

  public GamePiece() {}

  public GamePiece(int startY, int startX, char s) {
    y = startY;
    x = startX;
    sprite = s;
  }

  public void moveUp() { y = y - 1; }
  public void moveDown() { y = y + 1; }
  public void moveLeft() { x = x - 1; }
  public void moveRight() { x = x + 1; }
  public int getY() { return y; }
  public int getX() { return x; }
  public char getSprite() { return sprite; }
  public void setSprite(char s) { sprite = s; }

  public boolean adjacentTo(GamePiece p) {
    return Math.abs(p.getX() - x) + Math.abs(p.getY() - y) == 1;
  }
}
