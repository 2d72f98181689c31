class GamePiece {
    private int r, c;
    private char s;
    GamePiece() { r = c = -1; s = Character.MIN_VALUE; }
    GamePiece(int a, int b, char ch) { r = a; c = b; s = ch; }
    void moveUp() { --r; }
    void moveDown() { ++r; }
    void moveLeft() { --c; }
    void moveRight() { ++c; }
    int getR() { return r; }
    int getC() { return c; }
    char getS() { return s; }
    void setS(char ch) { s = ch; }
    boolean adjacentTo(GamePiece o) {
        int a = r - o.r, b = c - o.c;
        return a * a + b * b <= 1;
    }
    GamePiece after(char k) {
        GamePiece g = new GamePiece(r, c, s);
        if (k == 'w') g.moveUp();
        else if (k == 's') g.moveDown();
        else if (k == 'a') g.moveLeft();
        else if (k == 'd') g.moveRight();
        return g;
    }
    public String toString() { return r + " " + c; }
}
