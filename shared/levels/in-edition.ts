// Lets the tools for levels read, write and search them as a course has them.
import {
  inverseOf,
  spelled,
  spelledGuide,
  spelledRows,
  type Edition,
  type Letters,
} from '../engine/edition.js';
import type { Finding, LevelFormat } from '../engine/level.js';
import type { Ruleset } from '../engine/ruleset.js';

export function inEdition(ruleset: Ruleset, edition: Edition | undefined): Ruleset {
  if (!edition) return ruleset;
  const { rules, letters } = edition;
  const { starter, judge, measure } = ruleset as { [Part in keyof Ruleset]: Ruleset[Part] };
  return {
    ...ruleset,
    guide: spelledGuide(ruleset.guide, letters),
    format: formatIn(ruleset.format, letters),
    start: (level, options) => ruleset.start(level, { ...rules, ...options }),
    ...(judge && {
      judge(level, steps) {
        const found = judge(level, steps, rules);
        return { ...found, findings: found.findings.map((each) => reworded(each, letters)) };
      },
    }),
    ...(measure && { measure: (level, steps) => measure(level, steps, rules) }),
    ...(starter && {
      starter: {
        ...starter,
        text: spelled(starter.text, letters),
        ...(starter.addedFloor && { addedFloor: spelled(starter.addedFloor, letters) }),
      },
    }),
  };
}

function formatIn(format: LevelFormat, letters: Letters): LevelFormat {
  const own = spelled(format.letters, letters);
  const inverse = inverseOf(letters);
  // A file in the handout's letters can still be read, as far as the course has no other use for them.
  const older = [
    ...Object.entries(format.aliases).map(([alias, { tile }]) => [alias, tile] as const),
    ...Array.from(format.letters, (letter) => [letter, letter] as const),
  ].filter(([alias]) => !own.includes(alias));
  const aliasOf = (alias: string, tile: string) =>
    letters[tile] === undefined
      ? format.aliases[alias]
      : { tile: letters[tile], message: `"${alias}" is read as this course's "${letters[tile]}".` };
  const inOwn = (findings: readonly Finding[] = []): Finding[] =>
    findings.map((each) => reworded(each, letters));
  return {
    ...format,
    spelling: letters,
    letters: own,
    signature: spelled(format.signature, letters),
    aliases: Object.fromEntries(
      older.flatMap(([alias, tile]) => {
        const meaning = aliasOf(alias, tile);
        return meaning ? [[alias, meaning]] : [];
      }),
    ),
    checkFloor: (rows, isLast) => inOwn(format.checkFloor(spelledRows(rows, inverse), isLast)),
    checkHandout: (rows) => inOwn(format.checkHandout?.(spelledRows(rows, inverse))),
  };
}

/** A finding has its letters in quotes. */
function reworded<Found extends Finding>(finding: Found, letters: Letters): Found {
  const inOwn = (text: string): string =>
    text.replace(/"(\S)"/g, (_, letter: string) => `"${letters[letter] ?? letter}"`);
  return {
    ...finding,
    message: inOwn(finding.message),
    ...(finding.fix && { fix: inOwn(finding.fix) }),
  };
}
