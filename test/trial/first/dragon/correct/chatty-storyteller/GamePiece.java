public class GamePiece
{
	private int rowIndex, columnIndex;
	private char letter;

	public GamePiece()
	{
		this(-1, -1, ' ');
	}

	public GamePiece(int r, int c, char l)
	{
		rowIndex = r;
		columnIndex = c;
		letter = l;
	}

	public void moveUp()    { rowIndex -= 1; }
	public void moveDown()  { rowIndex += 1; }
	public void moveLeft()  { columnIndex -= 1; }
	public void moveRight() { columnIndex += 1; }
	public int getRowIndex()    { return rowIndex; }
	public int getColumnIndex() { return columnIndex; }
	public char getSymbol()     { return letter; }
	public void setSymbol(char l) { letter = l; }

	// corners count too
	public boolean adjacentTo(GamePiece p)
	{
		return Math.abs(p.rowIndex - rowIndex) <= 1 && Math.abs(p.columnIndex - columnIndex) <= 1;
	}

	public String toString()
	{
		return "row " + rowIndex + ", column " + columnIndex;
	}
}
