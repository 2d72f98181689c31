import java.io.*;
import java.util.*;

class DragonMaze {
    private static final List<String> KEYS = Arrays.asList("w", "s", "a", "d", "f");
    private GamePiece h, d, p;
    private Random rnd = new Random();
    private ArrayList<String> map = new ArrayList<>();

    public void loadMazeFile(String f) throws IOException {
        BufferedReader br = new BufferedReader(new FileReader(f));
        String s;
        int k;
        while ((s = br.readLine()) != null) {
            if ((k = s.indexOf('h')) >= 0) h = new GamePiece(map.size(), k, 'h');
            if ((k = s.indexOf('D')) >= 0) d = new GamePiece(map.size(), k, 'D');
            if ((k = s.indexOf('P')) >= 0) p = new GamePiece(map.size(), k, 'P');
            map.add(s);
        }
        br.close();
    }

    public void printMaze() {
        map.forEach(System.out::println);
        System.out.printf("hero %d,%d dragon %d,%d princess %d,%d%n",
                h.row(), h.col(), d.row(), d.col(), p.row(), p.col());
    }

    public boolean moveHero(BufferedReader in) throws IOException {
        while (true) {
            System.out.print("move (wasdf)> ");
            String s = in.readLine();
            if (s == null) System.exit(0);
            int dir = KEYS.indexOf(s.trim());
            if (dir == 4) return false;
            if (dir < 0) continue;
            GamePiece t = look(h, dir);
            char c = getCharAt(t);
            if (c == 'P') {
                t.setSymbol('H');
                p = new GamePiece(); // off the board now
            }
            if (c == ' ' || c == 'P' || (c == 'F' && h.symbol() == 'H')) {
                setCharAt(h, ' ');
                setCharAt(t, t.symbol());
                h = t;
                return c == 'F';
            }
            System.out.println("can't");
        }
    }

    public boolean moveDragon() {
        GamePiece t = look(d, rnd.nextInt(4));
        if (getCharAt(t) == ' ') {
            setCharAt(d, ' ');
            setCharAt(t, t.symbol());
            d = t;
        }
        return d.adjacentTo(h);
    }

    private GamePiece look(GamePiece g, int dir) {
        GamePiece t = new GamePiece(g.row(), g.col(), g.symbol());
        if (dir < 2) {
            if (dir == 0) t.moveUp(); else t.moveDown();
        } else {
            if (dir == 2) t.moveLeft(); else t.moveRight();
        }
        return t;
    }

    private char getCharAt(GamePiece g) {
        String s = g.row() >= 0 && g.row() < map.size() ? map.get(g.row()) : "";
        return g.col() >= 0 && g.col() < s.length() ? s.charAt(g.col()) : 'z';
    }

    private void setCharAt(GamePiece g, char c) {
        char[] a = map.get(g.row()).toCharArray();
        a[g.col()] = c;
        map.set(g.row(), String.valueOf(a));
    }
}
