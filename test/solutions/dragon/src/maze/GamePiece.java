package maze;

record GamePiece(int row, int col) {
  GamePiece moved(char key) {
    return switch (key) {
      case 'w' -> new GamePiece(row - 1, col);
      case 's' -> new GamePiece(row + 1, col);
      case 'a' -> new GamePiece(row, col - 1);
      case 'd' -> new GamePiece(row, col + 1);
      default -> this;
    };
  }

  boolean isAt(GamePiece other) {
    return row == other.row && col == other.col;
  }

  boolean adjacentTo(GamePiece other) {
    int rows = Math.abs(row - other.row), cols = Math.abs(col - other.col);
    return rows + cols == 1;
  }

  String position() {
    return row + ", " + col;
  }
}
