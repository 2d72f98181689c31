/** A marker on the game board. */
public class GamePiece {
    private int row;
    private int column;
    private char symbol;

    public GamePiece() {
        this(-1, -1, '\u0000');
    }

    public GamePiece(int theRow, int theColumn, char theSymbol) {
        row = theRow;
        column = theColumn;
        symbol = theSymbol;
    }

    public void moveUp() { this.row--; }
    public void moveDown() { this.row++; }
    public void moveLeft() { this.column--; }
    public void moveRight() { this.column++; }
    public int getRow() { return this.row; }
    public int getColumn() { return this.column; }
    public char getSymbol() { return this.symbol; }
    public void setSymbol(char theSymbol) { this.symbol = theSymbol; }

    public boolean adjacentTo(GamePiece piece) {
        int rowGap = piece.getRow() - row;
        int columnGap = piece.getColumn() - column;
        return rowGap * rowGap + columnGap * columnGap == 1;
    }
}
