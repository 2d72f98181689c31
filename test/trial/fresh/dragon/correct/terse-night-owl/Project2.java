public class Project2 {
    static java.util.Scanner in = new java.util.Scanner(System.in);

    static char key() {
        while (true) {
            System.out.print("move: ");
            if (!in.hasNext()) System.exit(0);
            char k = in.next().charAt(0);
            if ("wasdf".indexOf(k) != -1) return k;
            System.out.println("no. wasd or f");
        }
    }

    public static void main(String[] a) throws Exception {
        if (a.length == 0) {
            System.err.println("need the maze file as an argument");
            System.exit(1);
        }
        DragonMaze g = new DragonMaze();
        g.loadMazeFile(a[0]);
        System.out.println("dragon maze. wasd moves, f waits");
        do g.printMaze();
        while (!g.moveHero() && !g.moveDragon());
    }
}
