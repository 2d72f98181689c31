import { expect } from 'chai';
import { fairProgram, VARIANTS_OF, verdictsOn } from '../support/model-programs.js';
import { range } from '../support/server.js';

/** `MAZECAST_READINGS=5000`, with mocha's `--timeout 0`, makes a longer search for a false accusation. */
const PROGRAMS = Number(process.env.MAZECAST_READINGS ?? 100);

/** Programs that a longer search has seen misjudged. */
const HARD_SEEDS = { dragon: [338], wombat: [835, 893] };

function describeRemark(seed, program, { id, message, evidence }) {
  const boards = evidence?.before.map((row, at) => `${row}  ${evidence.after[at] ?? ''}`) ?? [];
  const heading = `${seed} (${program.readings().join(', ')}) ${id}: ${message}`;
  return [heading, evidence?.keys ?? '', ...boards].join('\n');
}

describe('the checklist', () => {
  for (const [game, variantsOf] of Object.entries(VARIANTS_OF)) {
    const listed = Object.values(variantsOf).flat();
    it(`fails none of ${PROGRAMS} correct ${game} programs, and names no reading that one has not taken @long`, async () => {
      const [accused, unknown] = [[], []];
      for (const seed of new Set([...range(PROGRAMS), ...HARD_SEEDS[game]])) {
        const program = fairProgram(game, `${seed}`);
        const verdicts = await verdictsOn(game, program);
        const taken = program.readings().flatMap((reading) => variantsOf[reading] ?? []);
        for (const rule of verdicts) {
          const isMistaken = rule.variants?.some(
            (id) => listed.includes(id) && !taken.includes(id),
          );
          if (rule.verdict === 'fail' || isMistaken)
            accused.push(describeRemark(seed, program, rule));
          if (rule.verdict === 'unknown') unknown.push(describeRemark(seed, program, rule));
        }
      }
      expect(accused.length, accused.slice(0, 3).join('\n')).to.equal(0);
      expect(unknown.length, unknown.slice(0, 3).join('\n')).to.be.at.most(PROGRAMS / 1000);
    });
  }
});
