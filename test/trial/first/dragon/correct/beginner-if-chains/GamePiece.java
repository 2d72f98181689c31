public class GamePiece {

	private int rowNum;
	private int colNum;
	private char pieceChar;

	public GamePiece() {
		rowNum = -1;
		colNum = -1;
		pieceChar = ' ';
	}
	public GamePiece(int a, int b, char c) {
		rowNum = a;
		colNum = b;
		pieceChar = c;
	}
	public void moveUp() { rowNum = rowNum - 1; }
	public void moveDown() { rowNum = rowNum + 1; }
	public void moveLeft() { colNum = colNum - 1; }
	public void moveRight() { colNum = colNum + 1; }
	public int getRowNum() { return rowNum; }
	public int getColNum() { return colNum; }
	public char getPieceChar() { return pieceChar; }
	public void setPieceChar(char c) { pieceChar = c; }

	public boolean adjacentTo(GamePiece piece2) {
		if (piece2.getRowNum() >= rowNum - 1 && piece2.getRowNum() <= rowNum + 1) {
			if (piece2.getColNum() >= colNum - 1 && piece2.getColNum() <= colNum + 1) {
				return true;
			}
		}
		return false;
	}
}
