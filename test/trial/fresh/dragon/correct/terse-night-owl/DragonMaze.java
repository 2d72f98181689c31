import java.util.*;
import java.io.*;

class DragonMaze {
    private GamePiece h, d, p;
    private Random rand = new Random();
    private ArrayList<String> m = new ArrayList<>();

    public void loadMazeFile(String f) throws IOException {
        Scanner s = new Scanner(new FileReader(f));
        while (s.hasNextLine()) m.add(s.nextLine());
        for (int i = 0; i < m.size(); i++) {
            int j;
            if ((j = m.get(i).indexOf("h")) > -1) h = new GamePiece(i, j, 'h');
            if ((j = m.get(i).indexOf("D")) > -1) d = new GamePiece(i, j, 'D');
            if ((j = m.get(i).indexOf("P")) > -1) p = new GamePiece(i, j, 'P');
        }
    }

    public void printMaze() {
        System.out.println(String.join("\n", m));
        System.out.println("hero " + h + " / dragon " + d + " / princess " + (h.getS() == 'H' ? h : p));
    }

    public boolean moveHero() {
        char k = Project2.key();
        while (k != 'f' && !" PF".contains("" + getCharAt(h.after(k)))) {
            System.out.println("thats a wall");
            k = Project2.key();
        }
        if (k == 'f') return false;
        setCharAt(h, ' ');
        h = h.after(k);
        char was = getCharAt(h);
        if (was == 'P') h.setS('H');
        setCharAt(h, h.getS());
        if (was != 'F') return false;
        // spec says F returns true, but its only a real win with her
        if (h.getS() == 'H') System.out.println("you win. going to bed");
        else System.out.println("you left without the princess. alive, but no prize. the end");
        return true;
    }

    public boolean moveDragon() {
        GamePiece n = d.after("wsad".charAt(rand.nextInt(4)));
        if (getCharAt(n) != ' ') System.out.println("(dragon counts his treasure)");
        else {
            setCharAt(d, ' ');
            setCharAt(d = n, 'D');
        }
        if (!d.adjacentTo(h)) return false;
        System.out.println("dragon got you at " + h + " from " + d + ". game over");
        return true;
    }

    private char getCharAt(GamePiece g) {
        if (g.getR() < 0 || g.getC() < 0 || g.getR() >= m.size()) return 'z';
        return g.getC() < m.get(g.getR()).length() ? m.get(g.getR()).charAt(g.getC()) : 'z';
    }

    private void setCharAt(GamePiece g, char x) {
        m.set(g.getR(), new StringBuffer(m.get(g.getR())).replace(g.getC(), g.getC() + 1, "" + x).toString());
    }
}
