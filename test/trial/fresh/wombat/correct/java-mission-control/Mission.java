import java.io.IOException;
import java.util.Scanner;

public class Mission {
    private final Scanner radio = new Scanner(System.in);
    private final Player agent = new Player();
    private Sector sector;
    private int level, levels, clock;

    public static void main(String[] args) {
        try {
            new Mission().run();
        } catch (IOException e) {
            hq("Floor not loaded: " + e.getMessage() + ". Mission scrubbed.");
        }
    }

    static void hq(String message) {
        System.out.println("HQ> " + message + " Over.");
    }

    private String receive(String prompt) {
        System.out.print(prompt);
        if (!radio.hasNextLine()) {
            System.exit(0);
        }
        return radio.nextLine().strip().toLowerCase();
    }

    private void run() throws IOException {
        System.out.println("///// OPERATION MARSUPIAL STORM ///// TOP SECRET /////");
        while (levels < 1) {
            try {
                levels = Integer.parseInt(receive("State number of levels (2 on file): "));
            } catch (NumberFormatException e) {
                hq("Digits, agent.");
            }
        }
        hq("Reach X. Avoid W. K opens D. Do not pet the hostiles.");
        insert();
        while (true) {
            sitrep();
            String order = receive("ORDERS [w a s d | u climb | q abort]: ");
            while (!order.matches("[wasduq]")) {
                hq("Say again?");
                order = receive("ORDERS [w a s d | u climb | q abort]: ");
            }
            if (order.equals("q")) {
                hq("Mission aborted. We never met.");
                return;
            } else if (!order.equals("u")) {
                advance(order);
            } else if (sector.scan(agent.row, agent.col) != 'L') {
                hq("No ladder at your position.");
            } else if (level < levels) {
                insert();
                continue;
            } else {
                hq("Roof reached, helicopter inbound. MISSION ACCOMPLISHED.");
                return;
            }
            clock++;
            if (sector.scan(agent.row, agent.col) == 'X') {
                sitrep();
                hq("Extraction confirmed. MISSION ACCOMPLISHED.");
                return;
            }
            enemyPhase();
        }
    }

    private void insert() throws IOException {
        sector = new Sector(++level);
        clock = 0;
        if (level == 1 && sector.dropRow >= 0) {
            agent.deploy(sector.dropRow, sector.dropCol);
        } else {
            agent.deploy(sector.entryRow, sector.entryCol);
        }
        hq("Entering level " + level + ".");
    }

    private void advance(String order) {
        int r = agent.row, c = agent.col;
        switch (order) {
            case "w": r--; break;
            case "s": r++; break;
            case "a": c--; break;
            default: c++;
        }
        if (sector.scan(r, c) == 'D' && agent.keys > 0) {
            agent.keys -= 1;
            sector.map[r][c] = ' ';
            hq("Door breached.");
        } else if (!sector.passable(r, c)) {
            hq("Negative, route obstructed.");
            return;
        }
        agent.deploy(r, c);
        while (sector.scan(agent.row, agent.col) == 'T') {
            sector.scatter(agent);
            hq("Lost your signal... reacquired.");
        }
        if (sector.scan(agent.row, agent.col) == 'K' && agent.keys < 3) {
            agent.keys += 1;
            sector.map[agent.row][agent.col] = ' ';
            hq("Key secured.");
        }
    }

    private void enemyPhase() {
        sector.hostiles.forEach(w -> w.patrol(sector));
        if (clock % 30 == 0) {
            Wombat backup = new Wombat(agent.row, agent.col);
            while (backup.range(agent) <= 1) {
                sector.scatter(backup);
            }
            sector.hostiles.add(backup);
            hq("Be advised, enemy reinforcement on your floor.");
        }
        if (sector.hostiles.stream().anyMatch(w -> w.range(agent) <= 1)) {
            hq("Agent down! Dragging you back to the entry point.");
            agent.deploy(sector.entryRow, sector.entryCol);
        }
    }

    private void sitrep() {
        System.out.printf("%nSITREP  LVL %d/%d  T+%03d  KEYS [%-3s]  HOSTILES %d%n",
                level, levels, clock, "*".repeat(agent.keys), sector.hostiles.size());
        for (int r = 0; r < sector.map.length; r++) {
            char[] line = sector.map[r].clone();
            for (Wombat w : sector.hostiles) {
                if (w.row == r) line[w.col] = 'W';
            }
            if (agent.row == r) line[agent.col] = 'P';
            System.out.println(line);
        }
    }
}
