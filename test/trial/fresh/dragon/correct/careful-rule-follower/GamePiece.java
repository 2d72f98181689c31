/* File Name: GamePiece.java
 * Program Description: the position and symbol of one piece. */
public class GamePiece {
    private int row;
    private int column;
    private char symbol;

    public GamePiece() {
        row = -1;
        column = -1;
        symbol = '\0';
    }

    public GamePiece(int row, int column, char symbol) {
        this.row = row;
        this.column = column;
        this.symbol = symbol;
    }

    public void moveUp() { row--; }
    public void moveDown() { row++; }
    public void moveLeft() { column--; }
    public void moveRight() { column++; }
    public int getRow() { return row; }
    public int getColumn() { return column; }
    public char getSymbol() { return symbol; }
    public void setSymbol(char symbol) { this.symbol = symbol; }

    public boolean adjacentTo(GamePiece other) {
        if (row == other.row && column == other.column + 1) {
            return true;
        } else if (row == other.row && column == other.column - 1) {
            return true;
        } else if (column == other.column && row == other.row + 1) {
            return true;
        } else if (column == other.column && row == other.row - 1) {
            return true;
        }
        return false;
    }
}
