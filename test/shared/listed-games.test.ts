import { expect } from 'chai';
import { createProgram } from '../../cli/program.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { fileNameOf } from '../../shared/levels/file-names.js';
import { readFiles } from '../../shared/levels/read-level.js';

/** Options stand beside these in messages, flags and scenarios. */
const TAKEN_NAMES =
  'type action level seed floors name class position student requestId sharedSeed draw steps file line'.split(
    ' ',
  );

for (const ruleset of SHIPPED_GAMES.everyVersion) {
  const { id, version, guide, format, starter } = ruleset;

  describe(`version ${version} of the ruleset ${id}`, () => {
    it('has commands of one character in lower case, with q among them', () => {
      const keys = guide.commands.map(({ key }) => key);
      expect(keys)
        .to.include('q')
        .and.eql([...new Set(keys.join('').toLowerCase())]);
    });

    it('gives its options names that no other field or flag has', () => {
      for (const { name } of guide.options ?? []) {
        expect(name)
          .to.match(/^(?!no[A-Z])[a-z][a-zA-Z]*$/)
          .and.not.be.oneOf(TAKEN_NAMES);
      }
      expect(() => createProgram(SHIPPED_GAMES)).to.not.throw();
    });

    if (starter) {
      it('offers the editor a level that reads cleanly', () => {
        const files = [{ name: fileNameOf(format, 1), content: starter.text }];
        expect(readFiles([ruleset], 'new', files)).to.deep.include({ errors: [], warnings: [] });
      });
    }
  });
}
