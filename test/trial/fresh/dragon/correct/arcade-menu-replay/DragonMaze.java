import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Random;

public class DragonMaze {
  private GamePiece player, boss, princess;
  private Random rng = new Random();
  private ArrayList<String> level;

  public void loadMazeFile(String path) throws java.io.IOException {
    level = new ArrayList<>(Files.readAllLines(Paths.get(path)));
    for (int y = 0; y < level.size(); y++) {
      for (int x = 0; x < level.get(y).length(); x++) {
        switch (level.get(y).charAt(x)) {
          case 'h': player = new GamePiece(y, x, 'h'); break;
          case 'D': boss = new GamePiece(y, x, 'D'); break;
          case 'P': princess = new GamePiece(y, x, 'P'); break;
        }
      }
    }
  }

  public void printMaze() {
    System.out.println();
    System.out.println(String.format("==== TURN %03d ====", Project2.turn));
    level.forEach(System.out::println);
    System.out.println("HERO [" + player.getY() + "," + player.getX() + "]  DRAGON [" + boss.getY() + ","
        + boss.getX() + "]  PRINCESS "
        + (Project2.rescued ? "[SAVED]" : "[" + princess.getY() + "," + princess.getX() + "]"));
  }

  public boolean moveHero() {
    int dy, dx;
    char tile;
    boolean ok;
    do {
      System.out.print("W/A/S/D = move, F = wait >> ");
      String in = Project2.pad.nextLine().trim().toUpperCase();
      if (in.equals("F")) return false;
      dy = in.equals("W") ? -1 : in.equals("S") ? 1 : 0;
      dx = in.equals("A") ? -1 : in.equals("D") ? 1 : 0;
      tile = getCharAt(new GamePiece(player.getY() + dy, player.getX() + dx, '?'));
      ok = tile == ' ' || tile == 'P' || (tile == 'F' && Project2.rescued);
      if (dy == 0 && dx == 0) System.out.println("!! WRONG BUTTON !!");
      else if (tile == 'F' && !ok) System.out.println("!! EXIT LOCKED - PRINCESS REQUIRED !!");
      else if (!ok) System.out.println("!! BONK !!");
    } while (!ok);

    setCharAt(player, ' ');
    if (dy < 0) player.moveUp();
    if (dy > 0) player.moveDown();
    if (dx < 0) player.moveLeft();
    if (dx > 0) player.moveRight();
    if (tile == 'P') {
      Project2.rescued = true;
      player.setSprite('H');
      System.out.println("** PRINCESS GET! **");
    }
    setCharAt(player, player.getSprite());
    return tile == 'F';
  }

  public boolean moveDragon() {
    // walk up to the boss and he doesn't need to move
    if (boss.adjacentTo(player)) return true;
    int[][] dirs = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    int[] d = dirs[rng.nextInt(4)];
    GamePiece spot = new GamePiece(boss.getY() + d[0], boss.getX() + d[1], 'D');
    if (getCharAt(spot) == ' ') {
      setCharAt(spot, 'D');
      setCharAt(boss, ' ');
      boss = spot;
    }
    return boss.adjacentTo(player);
  }

  private char getCharAt(GamePiece p) {
    boolean inside = p.getY() >= 0 && p.getY() < level.size()
        && p.getX() >= 0 && p.getX() < level.get(p.getY()).length();
    return inside ? level.get(p.getY()).charAt(p.getX()) : 'z';
  }

  private void setCharAt(GamePiece p, char c) {
    char[] tiles = level.get(p.getY()).toCharArray();
    tiles[p.getX()] = c;
    level.set(p.getY(), new String(tiles));
  }
}
