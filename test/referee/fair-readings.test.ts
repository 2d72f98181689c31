import { expect } from 'chai';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { runChecklist } from '../../shared/referee/checklist.js';
import { fairProgram } from '../support/model-programs.js';
import { range } from '../support/server.js';

/** `MAZECAST_READINGS=5000`, with mocha's `--timeout 0`, makes a longer search for a false accusation. */
const PROGRAMS = Number(process.env.MAZECAST_READINGS ?? 100);

describe('the checklist', () => {
  for (const referee of SHIPPED_GAMES.referees) {
    const game = referee.ruleset.id;
    it(`fails none of ${PROGRAMS} correct ${game} programs, whatever their mix of readings @long`, async () => {
      const terms = {
        wanted: referee.rules.map(({ id }) => id),
        skipped: [],
        faults: [],
        timeLimitMs: Infinity,
      };
      const remarks = { pass: [], variant: [], fail: [], unknown: [] };
      for (const seed of range(PROGRAMS)) {
        const program = fairProgram(game, `${seed}`);
        for (const { id, verdict, message, evidence } of await runChecklist(
          referee,
          program,
          terms,
        )) {
          const boards =
            evidence?.before.map((row, index) => `${row}  ${evidence.after[index] ?? ''}`) ?? [];
          remarks[verdict].push(
            [
              `${seed} (${program.describe()}) ${id}: ${message} ${evidence?.keys ?? ''}`,
              ...boards,
            ].join('\n'),
          );
        }
      }
      expect(remarks.fail.length, remarks.fail[0]).to.equal(0);
      expect(remarks.unknown.length, remarks.unknown[0]).to.be.at.most(PROGRAMS / 20);
    });
  }
});
