import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Random;
import java.util.Scanner;

public class Level {
    private static final Random RNG = new Random();
    private final ArrayList<Actor> wombats = new ArrayList<>();
    private char[][] layout;
    private int startRow, startCol, stepCount;

    public Level(int number) throws IOException {
        try (Scanner reader = new Scanner(new File("floor_" + number + ".txt"))) {
            layout = new char[reader.nextInt()][reader.nextInt()];
            reader.nextLine();
            for (int r = 0; r < layout.length; r++) {
                String text = reader.nextLine();
                if (!text.matches("[#DLPWKTEX ]*")) {
                    throw new IOException("row " + (r + 1) + " has an invalid character");
                }
                for (int c = 0; c < layout[r].length; c++) {
                    char symbol = text.charAt(c);
                    if (symbol == 'W') {
                        wombats.add(new Actor(r, c));
                    } else if (symbol == 'E') {
                        startRow = r;
                        startCol = c;
                    }
                    layout[r][c] = (symbol == 'W' || symbol == 'P') ? ' ' : symbol;
                }
            }
        } catch (RuntimeException e) {
            throw new IOException("the rows and columns are wrong");
        }
    }

    public char getSymbol(int r, int c) {
        if (r < 0 || r >= layout.length || c < 0 || c >= layout[0].length) {
            return '#';
        }
        return layout[r][c];
    }

    public void remove(int r, int c) {
        layout[r][c] = ' ';
    }

    private boolean isBlocked(int r, int c) {
        return getSymbol(r, c) == '#' || getSymbol(r, c) == 'D';
    }

    public void sendToStart(Actor actor) {
        actor.moveTo(startRow, startCol);
    }

    public void placeRandomly(Actor actor) {
        do {
            actor.moveTo(RNG.nextInt(layout.length), RNG.nextInt(layout[0].length));
        } while (isBlocked(actor.getRow(), actor.getCol()));
    }

    public boolean wombatWithin(int range, int r, int c) {
        for (Actor wombat : wombats) {
            if (wombat.isWithin(range, r, c)) {
                return true;
            }
        }
        return false;
    }

    public void advance() {
        int[][] directions = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
        for (Actor wombat : wombats) {
            int[] d = directions[RNG.nextInt(directions.length)];
            if (!isBlocked(wombat.getRow() + d[0], wombat.getCol() + d[1])) {
                wombat.moveTo(wombat.getRow() + d[0], wombat.getCol() + d[1]);
            }
        }
        stepCount++;
        if (stepCount % 30 == 0) {
            Actor summoned = new Actor(0, 0);
            placeRandomly(summoned);
            wombats.add(summoned);
            System.out.println(">> A wombat has been summoned.");
        }
    }

    public void print(Actor player) {
        StringBuilder sb = new StringBuilder("\n");
        for (int r = 0; r < layout.length; r++) {
            for (int c = 0; c < layout[r].length; c++) {
                sb.append(player.isWithin(0, r, c) ? 'P' : wombatWithin(0, r, c) ? 'W' : layout[r][c]);
            }
            sb.append('\n');
        }
        System.out.println(sb + "Steps on this level: " + stepCount);
    }
}
