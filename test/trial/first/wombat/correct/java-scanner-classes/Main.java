import java.io.IOException;
import java.util.Scanner;

public class Main {
    private static final Scanner keyboard = new Scanner(System.in);
    private static final Actor player = new Actor(0, 0);
    private static Level level;
    private static int keysHeld = 0;

    public static void main(String[] args) {
        System.out.println("The Sorceress's Dungeon");
        System.out.println("-----------------------");
        int levelCount = 0;
        while (levelCount < 1) {
            System.out.print("How many levels does the maze have? ");
            try {
                levelCount = Integer.parseInt(keyboard.nextLine().trim());
            } catch (NumberFormatException e) {
                System.out.println("That is not a number.");
            }
        }
        for (int n = 1; n <= levelCount; n++) {
            try {
                level = new Level(n);
            } catch (IOException e) {
                System.out.println("Level " + n + " could not be loaded: " + e.getMessage());
                return;
            }
            System.out.println("Now entering level " + n + ".");
            level.sendToStart(player);
            if (!play()) {
                System.out.println("You gave up. The wombats win.");
                return;
            }
            if (standingOn() == 'X') {
                break;
            }
        }
        System.out.println("You are out of the dungeon. Victory!");
    }

    private static char standingOn() {
        return level.getSymbol(player.getRow(), player.getCol());
    }

    private static boolean play() {
        while (true) {
            level.print(player);
            System.out.println("Keys held: " + keysHeld);
            if (standingOn() == 'X') {
                return true;
            }
            System.out.print("Direction (w, a, s, d), u for ladder or q to quit: ");
            switch (keyboard.nextLine().trim().toLowerCase()) {
                case "w": move(-1, 0); break;
                case "a": move(0, -1); break;
                case "s": move(1, 0); break;
                case "d": move(0, 1); break;
                case "q": return false;
                case "u":
                    if (standingOn() == 'L') {
                        return true;
                    }
                    System.out.println(">> You are not at the ladder.");
                    break;
                default:
                    System.out.println(">> Invalid input.");
                    continue;
            }
            if (standingOn() != 'X') {
                level.advance();
                if (level.wombatWithin(1, player.getRow(), player.getCol())) {
                    System.out.println(">> Caught by a wombat!");
                    level.sendToStart(player);
                }
            }
        }
    }

    private static void move(int rowChange, int colChange) {
        int r = player.getRow() + rowChange;
        int c = player.getCol() + colChange;
        char ahead = level.getSymbol(r, c);
        if (ahead == '#' || (ahead == 'D' && keysHeld == 0)) {
            System.out.println(ahead == '#' ? ">> That is a wall." : ">> That door is locked.");
            return;
        }
        if (ahead == 'D') {
            keysHeld--;
            level.remove(r, c);
        }
        player.moveTo(r, c);
        while (standingOn() == 'T') {
            System.out.println(">> Teleported!");
            level.placeRandomly(player);
        }
        if (standingOn() == 'K' && keysHeld < 3) {
            keysHeld++;
            level.remove(player.getRow(), player.getCol());
            System.out.println(">> You found a key.");
        }
    }
}
