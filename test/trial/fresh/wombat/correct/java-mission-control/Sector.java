import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Sector {
    char[][] map;
    int entryRow = -1, entryCol = -1;
    int dropRow = -1, dropCol = -1;
    List<Wombat> hostiles = new ArrayList<>();

    Sector(int number) throws IOException {
        String file = new StringBuilder("floor_").append(number).toString();
        try (Scanner intel = new Scanner(new File(file))) {
            map = new char[intel.nextInt()][intel.nextInt()];
            intel.nextLine();
            for (int r = 0; r < map.length; r++) {
                String line = intel.nextLine();
                for (int c = 0; c < map[r].length; c++) {
                    char symbol = line.charAt(c);
                    if ("#DLPWKTEX ".indexOf(symbol) < 0) {
                        throw new IOException("invalid symbol '" + symbol + "' in " + file);
                    } else if (symbol == 'W') {
                        hostiles.add(new Wombat(r, c));
                        symbol = ' ';
                    } else if (symbol == 'P') {
                        dropRow = r;
                        dropCol = c;
                        symbol = ' ';
                    } else if (symbol == 'E') {
                        entryRow = r;
                        entryCol = c;
                    }
                    map[r][c] = symbol;
                }
            }
        } catch (RuntimeException e) {
            throw new IOException(file + " is malformed");
        }
        if (entryRow < 0) {
            throw new IOException(file + " has no E");
        }
    }

    char scan(int r, int c) {
        return r < 0 || r >= map.length || c < 0 || c >= map[r].length ? '#' : map[r][c];
    }

    boolean passable(int r, int c) {
        return scan(r, c) != '#' && scan(r, c) != 'D';
    }

    void scatter(Actor unit) {
        do {
            unit.deploy((int) (Math.random() * map.length), (int) (Math.random() * map[0].length));
        } while ("#DLX".indexOf(scan(unit.row, unit.col)) >= 0);
    }
}
