import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Random;
import java.util.Scanner;

public class DragonMaze {
  static final String RED = "\u001B[31m", GREEN = "\u001B[32m", YELLOW = "\u001B[33m";
  static final String PINK = "\u001B[35m", CYAN = "\u001B[36m", RESET = "\u001B[0m";
  private static final Scanner IN = new Scanner(System.in);

  private GamePiece hero, dragon, princess;
  private final Random rng = new Random();
  private ArrayList<String> grid;

  public void loadMazeFile(String name) throws Exception {
    grid = new ArrayList<>(Files.readAllLines(Paths.get(name)));
    hero = lift('h');
    dragon = lift('D');
    princess = lift('P');
    setCharAt(princess, 'P');
  }

  // moving pieces are taken off the grid and drawn on top of it
  private GamePiece lift(char icon) {
    int y = 0;
    while (grid.get(y).indexOf(icon) == -1) y++;
    GamePiece g = new GamePiece(y, grid.get(y).indexOf(icon), icon);
    setCharAt(g, ' ');
    return g;
  }

  public void printMaze() {
    System.out.print("\033[H\033[2J");
    System.out.println(YELLOW + "DRAGON MAZE" + RESET + "\n");
    for (int y = 0; y < grid.size(); y++) {
      String out = "";
      for (int x = 0; x < grid.get(y).length(); x++) {
        char c = grid.get(y).charAt(x);
        if (y == hero.getY() && x == hero.getX()) out += CYAN + hero.getIcon() + RESET;
        else if (y == dragon.getY() && x == dragon.getX()) out += RED + "D" + RESET;
        else if (c == 'P') out += PINK + c + RESET;
        else if (c == 'F') out += GREEN + c + RESET;
        else out += c;
      }
      System.out.println(out);
    }
    System.out.println("\n" + CYAN + "Hero " + RESET + where(hero) + RED + "  Dragon " + RESET + where(dragon)
        + PINK + "  Princess " + RESET + (hero.getIcon() == 'H' ? "(rescued)" : where(princess)));
  }

  private String where(GamePiece g) {
    return "(" + g.getY() + ", " + g.getX() + ")";
  }

  public boolean moveHero() {
    for (;;) {
      System.out.print("[W] up  [A] left  [S] down  [D] right  [F] wait >> ");
      String key = IN.nextLine().strip().toUpperCase();
      GamePiece to = new GamePiece(hero.getY(), hero.getX(), hero.getIcon());
      String problem = null;
      switch (key) {
        case "W" -> to.moveUp();
        case "A" -> to.moveLeft();
        case "S" -> to.moveDown();
        case "D" -> to.moveRight();
        case "F" -> { }
        default -> problem = "Unknown key!";
      }
      if (" PF".indexOf(getCharAt(to)) == -1) problem = "Blocked!";
      if (problem == null) {
        hero = to;
        break;
      }
      printMaze();
      System.out.println(RED + problem + " Try again." + RESET);
    }
    if (getCharAt(hero) == 'P') {
      setCharAt(hero, ' ');
      hero.setIcon('H');
    }
    return getCharAt(hero) == 'F' && hero.getIcon() == 'H';
  }

  public boolean moveDragon() {
    GamePiece to = new GamePiece(dragon.getY(), dragon.getX(), 'D');
    switch (rng.nextInt(4)) {
      case 0 -> to.moveUp();
      case 1 -> to.moveDown();
      case 2 -> to.moveLeft();
      default -> to.moveRight();
    }
    boolean ontoHero = to.getY() == hero.getY() && to.getX() == hero.getX();
    if ("+-|PFz".indexOf(getCharAt(to)) == -1 && !ontoHero) dragon = to;
    return dragon.adjacentTo(hero);
  }

  private char getCharAt(GamePiece g) {
    boolean inside = g.getY() >= 0 && g.getY() < grid.size()
        && g.getX() >= 0 && g.getX() < grid.get(g.getY()).length();
    return inside ? grid.get(g.getY()).charAt(g.getX()) : 'z';
  }

  private void setCharAt(GamePiece g, char c) {
    char[] cells = grid.get(g.getY()).toCharArray();
    cells[g.getX()] = c;
    grid.set(g.getY(), new String(cells));
  }
}
