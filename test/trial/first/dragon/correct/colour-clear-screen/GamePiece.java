public class GamePiece {
  private int y = -1;
  private int x = -1;
  private char icon = 0;

  public GamePiece() {}

  public GamePiece(int startY, int startX, char startIcon) {
    y = startY;
    x = startX;
    icon = startIcon;
  }

  public void moveUp() { --y; }
  public void moveDown() { ++y; }
  public void moveLeft() { --x; }
  public void moveRight() { ++x; }
  public int getY() { return y; }
  public int getX() { return x; }
  public char getIcon() { return icon; }
  public void setIcon(char newIcon) { icon = newIcon; }

  public boolean adjacentTo(GamePiece o) {
    return Math.hypot(x - o.x, y - o.y) <= 1.0;
  }
}
