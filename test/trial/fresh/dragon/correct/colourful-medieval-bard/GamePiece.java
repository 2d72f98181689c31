public class GamePiece
{
	private int rank, file;
	private char crest;

	public GamePiece() { this(-1, -1, ' '); }

	public GamePiece(int r, int f, char c)
	{
		rank = r;
		file = f;
		crest = c;
	}

	public void moveUp()    { rank -= 1; }
	public void moveDown()  { rank += 1; }
	public void moveLeft()  { file -= 1; }
	public void moveRight() { file += 1; }
	public int getRow()     { return rank; }
	public int getCol()     { return file; }
	public char getSymbol() { return crest; }
	public void setSymbol(char c) { crest = c; }

	// fire goes round corners too
	public boolean adjacentTo(GamePiece foe)
	{
		return Math.abs(rank - foe.rank) <= 1 && Math.abs(file - foe.file) <= 1;
	}
}
