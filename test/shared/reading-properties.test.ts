import { expect } from 'chai';
import fc from 'fast-check';
import { checkLevel, readLevel, writeLevel } from '../../shared/index.js';
import { shipped } from '../support/levels.js';
import { sampleAndSweep } from '../support/sweeps.js';

const eachLine = (change) => (text) => text.split('\n').map(change).join('\n');

const TEXT_QUIRKS = {
  'either case': (text) =>
    text.replace(/[a-z]/gi, (letter) =>
      letter < 'a' ? letter.toLowerCase() : letter.toUpperCase(),
    ),
  'no final newline': (text) => text.trimEnd(),
  'blanks at line ends': eachLine((line, index) => line + ' '.repeat(index % 4)),
  indentation: eachLine((line) => `    ${line}`),
  'indentation by a tab': eachLine((line) => `\t${line}`),
  'blank lines around': (text) => `\n  \n${text}\n\n \n`,
  'no-break spaces': (text) => text.replaceAll(' ', '\u00a0'),
};
const LINE_ENDS = { LF: '\n', CRLF: '\r\n', CR: '\r' };
const ENCODINGS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a BOM': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16 LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16 BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  ANSI: (text) => Buffer.from(text, 'latin1'),
};
const FILE_NAMES = [
  (name) => name,
  (name) => `${name.replace('.txt', '')}.TXT`.replace(/^./, (first) => first.toUpperCase()),
];

describe('the level reader', () => {
  for (const name of ['classic', 'dungeon', 'first-maze', 'first-dungeon']) {
    it(`gives the same ${name} however it was saved, with no warning`, async () => {
      const level = await shipped(name);
      const pickFrom = (table) => fc.constantFrom(...Object.values(table));
      const saving = fc.tuple(
        fc.subarray(Object.values(TEXT_QUIRKS)),
        pickFrom(LINE_ENDS),
        pickFrom(ENCODINGS),
        pickFrom(FILE_NAMES),
      );
      const property = fc.property(saving, ([quirks, lineEnd, encode, rename]) => {
        const files = writeLevel(level).map((file) => ({
          name: rename(file.name),
          content: encode(
            quirks.reduce((text, quirk) => quirk(text), file.content).replaceAll('\n', lineEnd),
          ),
        }));
        expect(readLevel(name, files)).to.deep.include({ level, errors: [], warnings: [] });
      });
      fc.assert(property, { seed: 4, numRuns: 300 });
    });
  }

  for (const [numRuns, tag] of sampleAndSweep(1000, 5000))
    it(`never throws on ${numRuns} damaged files, and what it accepts reads the same when written out${tag}`, async () => {
      const samples = [
        ...writeLevel(await shipped('classic')),
        ...writeLevel(await shipped('first-dungeon')),
      ];
      const insertion = fc.oneof(
        fc.string({ unit: fc.constantFrom(...'#+-| \t\n\rEWPKDTALXhFS19'), maxLength: 4 }),
        fc.string({ unit: 'binary', maxLength: 3 }),
      );
      const edits = fc.array(fc.tuple(fc.nat(250), fc.nat(12), insertion), { maxLength: 4 });
      const damaged = fc
        .tuple(fc.constantFrom(...samples), edits)
        .map(([{ name, content }, changes]) => ({
          name,
          content: changes.reduce(
            (text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut),
            content,
          ),
        }));
      let accepted = 0;
      const property = fc.property(
        fc.oneof(
          { arbitrary: damaged, weight: 9 },
          fc.record({ name: fc.string(), content: fc.uint8Array() }),
        ),
        (file) => {
          const reading = readLevel('fuzz', [file]);
          expect(checkLevel(reading).ok).to.equal(reading.errors.length === 0);
          if (!reading.level) return;
          accepted++;
          expect(readLevel('fuzz', writeLevel(reading.level)).level).to.eql(reading.level);
        },
      );
      fc.assert(property, { seed: 5, numRuns });
      expect(accepted).to.be.above(numRuns / 10);
    });
});
