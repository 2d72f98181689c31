public abstract class Actor {
    int row;
    int col;

    void deploy(int row, int col) {
        this.row = row;
        this.col = col;
    }

    int range(Actor other) {
        return Math.max(Math.abs(row - other.row), Math.abs(col - other.col));
    }
}

class Player extends Actor {
    int keys;
}

class Wombat extends Actor {
    Wombat(int row, int col) {
        deploy(row, col);
    }

    void patrol(Sector sector) {
        int r = row + (int) (Math.random() * 3) - 1;
        int c = col;
        if (r == row) {
            c += Math.random() < 0.5 ? -1 : 1;
        }
        if (sector.passable(r, c)) {
            deploy(r, c);
        }
    }
}
