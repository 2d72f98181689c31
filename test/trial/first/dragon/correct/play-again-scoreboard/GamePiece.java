// GamePiece.java - CS 110 Project 2
public class GamePiece {
    private int r;
    private int c;
    private char sym;

    public GamePiece() { r = c = -1; sym = Character.MIN_VALUE; }
    public GamePiece(int r, int c, char sym) { this.r = r; this.c = c; this.sym = sym; }

    public void moveUp() { r = r - 1; }
    public void moveDown() { r = r + 1; }
    public void moveLeft() { c = c - 1; }
    public void moveRight() { c = c + 1; }
    public int getR() { return r; }
    public int getC() { return c; }
    public char getSym() { return sym; }
    public void setSym(char s) { sym = s; }

    public boolean adjacentTo(GamePiece that) {
        if (r == that.r) return c == that.c + 1 || c == that.c - 1;
        if (c == that.c) return r == that.r + 1 || r == that.r - 1;
        return false;
    }
}
