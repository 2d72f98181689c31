import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;

/**
 * A Mazecast bot for both games. It explores, and takes no notice of monsters.
 * Standard output is for keys only, so print your own notes with System.err.println.
 */
public class Bot {
  // The board has a string for each row, with a dot for empty floor. Rows and columns count from 0.
  static String[] board;
  static int row, col, goalRow, goalCol, floor;
  // The number of keys in a dungeon. In a maze, it is 1 once the princess is rescued.
  static int carried;
  // The keys that the game would accept, as in "sdfq".
  static String legal;

  static Map<String, Integer> visits = new HashMap<>();

  /** Goes to the neighbouring square that costs least. New squares near the goal are cheap. */
  static char choose() {
    if (row == goalRow && col == goalCol && legal.contains("u")) return 'u';
    visits.put(place(row, col), visitsTo(row, col) + 1);
    char best = legal.charAt(0);
    int lowest = Integer.MAX_VALUE;
    for (char key : "dsaw".toCharArray()) {
      int r = row + (key == 's' ? 1 : key == 'w' ? -1 : 0);
      int c = col + (key == 'd' ? 1 : key == 'a' ? -1 : 0);
      int cost = 10 * visitsTo(r, c) + Math.abs(r - goalRow) + Math.abs(c - goalCol);
      if (legal.indexOf(key) >= 0 && isOpen(r, c) && cost < lowest) {
        best = key;
        lowest = cost;
      }
    }
    return best;
  }

  /** In a dungeon, # is a wall, and D is a door that takes a key. */
  static boolean isOpen(int r, int c) {
    if (r < 0 || r >= board.length || c < 0 || c >= board[r].length()) return false;
    return board[r].charAt(c) != '#' && (board[r].charAt(c) != 'D' || carried > 0);
  }

  static int visitsTo(int r, int c) {
    return visits.getOrDefault(place(r, c), 0);
  }

  static String place(int r, int c) {
    return floor + " " + carried + " " + r + " " + c;
  }

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    // The first board comes as JSON. Skip it, and ask for plain text.
    in.nextLine();
    System.out.println("text");
    while (in.hasNext()) {
      board = new String[in.nextInt()];
      for (int r = 0; r < board.length; r++) board[r] = in.next();
      row = in.nextInt(); col = in.nextInt(); goalRow = in.nextInt(); goalCol = in.nextInt();
      floor = in.nextInt(); carried = in.nextInt();
      legal = in.next();
      System.out.println(choose());
    }
  }
}
