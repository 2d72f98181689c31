class GamePiece {
    private int i, j;
    private char ch;

    GamePiece() { this(-1, -1, (char) 0); }

    GamePiece(int i, int j, char ch) {
        this.i = i;
        this.j = j;
        this.ch = ch;
    }

    void moveUp() { i--; }
    void moveDown() { i++; }
    void moveLeft() { j--; }
    void moveRight() { j++; }
    int row() { return i; }
    int col() { return j; }
    char symbol() { return ch; }
    void setSymbol(char c) { ch = c; }

    boolean adjacentTo(GamePiece g) {
        int[][] sides = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
        for (int[] s : sides)
            if (i + s[0] == g.i && j + s[1] == g.j) return true;
        return false;
    }
}
