/* File Name: GamePiece.java
 * Program Description: one piece on the board */
public class GamePiece {
    private int row;
    private int col;
    private char symbol;

    public GamePiece() {
        row = -1;
        col = -1;
        symbol = '\0';
    }

    public GamePiece(int row, int col, char symbol) {
        this.row = row;
        this.col = col;
        this.symbol = symbol;
    }

    public void moveUp() { row--; }
    public void moveDown() { row++; }
    public void moveLeft() { col--; }
    public void moveRight() { col++; }
    public int getRow() { return row; }
    public int getCol() { return col; }
    public char getSymbol() { return symbol; }
    public void setSymbol(char symbol) { this.symbol = symbol; }

    public boolean adjacentTo(GamePiece other) {
        return Math.abs(row - other.row) + Math.abs(col - other.col) == 1;
    }
}
