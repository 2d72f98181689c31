#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <sstream>

typedef struct { int r, c; } Actor;

typedef struct {
    int nr, nc;
    char *cells;
    Actor start;
    Actor *wom;
    int nwom;
} Level;

#define CELL(lv, r, c) ((lv)->cells[(r) * (lv)->nc + (c)])

void add_wombat(Level *lv, int r, int c)
{
    lv->wom = (Actor *)realloc(lv->wom, (lv->nwom + 1) * sizeof(Actor));
    lv->wom[lv->nwom].r = r;
    lv->wom[lv->nwom].c = c;
    lv->nwom++;
}

void die(const char *file, const char *why)
{
    printf("*** %s: %s. File not loaded.\n", file, why);
    exit(EXIT_FAILURE);
}

void load(Level *lv, int n)
{
    std::stringstream ss;
    char name[32], buf[1024];
    ss << "floor_" << n;
    ss >> name;

    FILE *fp = fopen(name, "r");
    if (fp == NULL)
        die(name, "cannot open");
    if (!fgets(buf, sizeof buf, fp) || sscanf(buf, "%d %d", &lv->nr, &lv->nc) != 2 || lv->nr < 1 || lv->nc < 1)
        die(name, "bad header");
    free(lv->cells);
    lv->cells = (char *)malloc(lv->nr * lv->nc);
    lv->nwom = 0;

    for (int r = 0; r < lv->nr; r++) {
        if (!fgets(buf, sizeof buf, fp) || (int)strcspn(buf, "\r\n") != lv->nc)
            die(name, "wrong size");
        for (int c = 0; c < lv->nc; c++) {
            if (strchr("#DLPWKTEX ", buf[c]) == NULL)
                die(name, "unknown symbol");
            if (buf[c] == 'E') {
                lv->start.r = r;
                lv->start.c = c;
            }
            if (buf[c] == 'W')
                add_wombat(lv, r, c);
            CELL(lv, r, c) = (buf[c] == 'W' || buf[c] == 'P') ? ' ' : buf[c];
        }
    }
    fclose(fp);
}

void show(Level *lv, Actor p, int floor, int keys)
{
    printf("\n[Floor %d]  [Position %d,%d]  [Keys %.*s%.*s]\n", floor, p.r, p.c, keys, "***", 3 - keys, "---");
    for (int r = 0; r < lv->nr; r++) {
        for (int c = 0; c < lv->nc; c++) {
            int out = CELL(lv, r, c);
            for (int i = 0; i < lv->nwom; i++)
                if (lv->wom[i].r == r && lv->wom[i].c == c)
                    out = 'W';
            putchar(p.r == r && p.c == c ? 'P' : out);
        }
        putchar('\n');
    }
}

int what(Level *lv, Actor a)
{
    if (a.r < 0 || a.c < 0 || a.r >= lv->nr || a.c >= lv->nc)
        return '#';
    return CELL(lv, a.r, a.c);
}

Actor step(Actor a, int dir)
{
    switch (dir) {
    case 'w': a.r -= 1; break;
    case 'a': a.c -= 1; break;
    case 's': a.r += 1; break;
    case 'd': a.c += 1; break;
    }
    return a;
}

Actor scatter(Level *lv)
{
    Actor a;
    do {
        int n = rand() % (lv->nr * lv->nc);
        a.r = n / lv->nc;
        a.c = n % lv->nc;
    } while (what(lv, a) == '#' || what(lv, a) == 'D');
    return a;
}

int is_caught(Level *lv, Actor p)
{
    for (int i = 0; i < lv->nwom; i++) {
        int dr = lv->wom[i].r - p.r, dc = lv->wom[i].c - p.c;
        if (dr * dr + dc * dc <= 2)
            return 1;
    }
    return 0;
}

/* first letter on the line, the rest is thrown away */
int get_command(void)
{
    for (;;) {
        char ch;
        printf("Command? ");
        fflush(stdout);
        if (scanf(" %c%*[^\n]", &ch) != 1)
            return 'q';
        if (strchr("wasduq", tolower(ch)))
            return tolower(ch);
        printf("'%c' is not a command.\n", ch);
    }
}

int main(void)
{
    Level lv = {0, 0, NULL, {0, 0}, NULL, 0};
    int nfloors = 0, floor = 1, keys = 0, t = 0, cmd;
    char line[100];

    srand((unsigned)time(NULL));
    printf("WOMBAT v1.0\nw=up a=left s=down d=right u=ladder q=quit\n");
    do {
        printf("How many floors are there? ");
        fflush(stdout);
        if (!fgets(line, sizeof line, stdin))
            return 0;
    } while (sscanf(line, "%d", &nfloors) != 1 || nfloors < 1);

    load(&lv, floor);
    Actor p = lv.start;
    show(&lv, p, floor, keys);

    while ((cmd = get_command()) != 'q') {
        if (cmd == 'u' && what(&lv, p) == 'L') {
            if (floor == nfloors) {
                printf("That was the last floor. YOU ESCAPED.\n");
                break;
            }
            load(&lv, ++floor);
            p = lv.start;
            t = 0;
            show(&lv, p, floor, keys);
            continue;
        }

        Actor n = step(p, cmd);
        if (cmd == 'u') {
            printf("No ladder.\n");
        } else if (what(&lv, n) == '#' || (what(&lv, n) == 'D' && !keys)) {
            printf("Can't go that way.\n");
        } else {
            p = n;
            while (what(&lv, p) == 'T')
                p = scatter(&lv);
            if (what(&lv, p) == 'D') {
                CELL(&lv, p.r, p.c) = ' ';
                keys--;
            } else if (what(&lv, p) == 'K' && keys < 3) {
                CELL(&lv, p.r, p.c) = ' ';
                keys++;
            }
        }
        if (what(&lv, p) == 'X') {
            show(&lv, p, floor, keys);
            printf("YOU ESCAPED.\n");
            break;
        }

        int hit = is_caught(&lv, p);
        for (int i = 0; i < lv.nwom; i++) {
            n = step(lv.wom[i], "wasd"[rand() % 4]);
            if (what(&lv, n) != '#' && what(&lv, n) != 'D')
                lv.wom[i] = n;
        }
        if (++t == 30) {
            n = scatter(&lv);
            add_wombat(&lv, n.r, n.c);
            t = 0;
        }
        if (hit || is_caught(&lv, p)) {
            printf("Mauled by a wombat!\n");
            p = lv.start;
        }
        show(&lv, p, floor, keys);
    }
    free(lv.cells);
    free(lv.wom);
    return 0;
}
