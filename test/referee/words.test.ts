// What a program says is only a hint, and "Press Enter" is no turn.
import { expect } from 'chai';
import { castWith, keysOf } from '../support/cast-programs.js';
import {
  holds,
  needsCompilers,
  referee,
  remarksOn,
  solution,
  withVerdict,
} from '../support/hand-ins.js';

describe('the referee is not misled by a program that', () => {
  needsCompilers();

  it('warns of a "game over" at each wall, and starts the next game by itself @long', async () => {
    const warning = [
      '            continue',
      `            print("Mind the wall, or it's game over!"); continue`,
    ];
    const folder = solution('python', [
      ...warning,
      '    print("The end")',
      '    print("GAME OVER"); main()',
    ]);
    await holds('dragon', folder, 'refused-key,dragon-kills');
  });

  const WORDS = {
    'says "you won\'t" at a wall, and does not ask again': [
      '            continue',
      `            print("You won't get anywhere that way."); continue`,
    ],
    'says "you win" at the rescue, and asks in other words from then on': [
      'princess = " ", None',
      'princess = " ", None; print("Now reach the exit and you win!")',
      '"Your move: "',
      '"Your move: " if princess else "Hurry! "',
    ],
    'says "you win" at the rescue, and is not sorry at a death': [
      'princess = " ", None',
      'princess = " ", None; print("Congratulations! Now reach the exit and you win!")',
      '"The end"',
      '"Out at last" if tiles[hero] == "F" else "Next!"',
    ],
    'pauses after the rescue, and before it leaves': [
      'princess = " ", None',
      'princess = " ", None; input("She is free, so you win soon. Press Enter to continue...")',
      'print("The end")',
      'input("The end. Hit any key.")',
    ],
    'pauses after its first board': [
      '    while True:',
      '    show(); input("Press Enter to start")\n    while True:',
    ],
    'asks for a key and Enter in words that sound like a pause': [
      '"Your move: "',
      '"Choose a letter. Press Enter to send it: "',
    ],
    'ends in words of its own, draws no last board, and stays open': [
      '    show()\n    print("The end")',
      '    while True: input("Fin. ")',
    ],
  };
  for (const [habit, changes] of Object.entries(WORDS))
    it(`${habit} @long`, async () => {
      const rules = 'maze-shown,hero-moves,refused-key,rescue,win,dragon-kills';
      await holds('dragon', solution('python', changes), rules);
    });

  it('waits for Enter after a catch, and for a letter after a ladder @long', async () => {
    const folder = solution('wombat', [
      'if (isCaught()) player = start;',
      `if (isCaught()) { player = start; printf("Caught! Press Enter to continue"); while (getchar() != '\\n'); getchar(); }`,
      'return enterFloor();',
      '{ puts("Press any key to go on."); scanf(" %c", &key); return enterFloor(); }',
    ]);
    const report = await referee('wombat', folder);
    expect(withVerdict(report, 'pass'), remarksOn(report)).to.have.length(19);
  });
});

describe('a cast accuses a program of nothing that', () => {
  needsCompilers();

  const WORDS = {
    'says "you lose" at a wall': [
      ['            continue', '            print("No way, you lose your temper."); continue'],
      'w\nd\nd\nd\nd\n',
      'wdddd',
    ],
    'says "you win" at the rescue, and asks in other words from then on': [
      [
        ...['princess = " ", None', 'princess = " ", None; print("Now leave and you win!")'],
        ...['"Your move: "', '"Your move: " if princess else "Hurry! "'],
      ],
      'd\nd\nd\nd\n',
      'dddd',
    ],
    'pauses after the rescue, and before it leaves': [
      [
        ...['princess = " ", None', 'princess = " ", None; input("Press Enter to continue...")'],
        ...['print("The end")', 'input("YOU WIN! Hit any key.")'],
      ],
      'd\nd\nd\nd\nd\n\n',
      'dddd',
    ],
  };
  for (const [habit, [changes, input, keys]] of Object.entries(WORDS))
    it(`${habit} @long`, async () => {
      const { last, replay } = await castWith(changes, input);
      expect([last.status, last.broken, keysOf(replay)]).to.eql(['won', [], keys]);
    });
});
