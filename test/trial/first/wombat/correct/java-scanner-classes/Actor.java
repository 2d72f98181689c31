public class Actor {
    private int row;
    private int col;

    public Actor(int row, int col) {
        moveTo(row, col);
    }

    public int getRow() {
        return row;
    }

    public int getCol() {
        return col;
    }

    public void moveTo(int row, int col) {
        this.row = row;
        this.col = col;
    }

    public boolean isWithin(int range, int otherRow, int otherCol) {
        return Math.max(Math.abs(row - otherRow), Math.abs(col - otherCol)) <= range;
    }
}
