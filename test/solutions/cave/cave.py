# Gem Cave, as a student would write it.
import random, sys
rows = [list(l.rstrip('\r\n')) for l in open(sys.argv[1]) if l.strip()]
bats = []
for r, row in enumerate(rows):
    for c, t in enumerate(row):
        if t == '@': me = (r, c); row[c] = ' '
        if t == 'B': bats.append((r, c)); row[c] = ' '
lives = 2
WAYS = {'w': (-1, 0), 's': (1, 0), 'a': (0, -1), 'd': (0, 1)}
def gems(): return sum(row.count('*') for row in rows)
def show():
    for r, row in enumerate(rows):
        print(''.join('@' if (r, c) == me else 'B' if (r, c) in bats else t for c, t in enumerate(row)))
    print('Lives:', lives, ' Gems left:', gems())
while True:
    show()
    key = input('Your move: ').strip()
    if key == 'q': break
    if key != 'f' and key not in WAYS:
        print('What?'); continue
    dr, dc = WAYS.get(key, (0, 0))
    to = (me[0] + dr, me[1] + dc)
    tile = rows[to[0]][to[1]]
    if tile == '#' or to in bats or (tile == '>' and gems() > 0):
        print('You cannot go there.'); continue
    me = to
    if tile == '>':
        show(); print('You are out!'); break
    rows[me[0]][me[1]] = ' '
    for i, (r, c) in enumerate(bats):
        dr, dc = random.choice(list(WAYS.values()))
        to = (r + dr, c + dc)
        if to == me: lives -= 1
        elif rows[to[0]][to[1]] == ' ' and to not in bats: bats[i] = to
    if lives <= 0:
        print('You have died.'); break
