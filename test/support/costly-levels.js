// The levels that cost the server most, within its limits. `twist` makes levels that differ.

/** 200 by 200, three quarters wombats. */
export const CROWDED_FLOOR = ['E#X'.padEnd(200, '#'), ...Array(199).fill('WWW '.repeat(50))].join(
  '\n',
);

/** Each of forty vaults costs two keys and returns one, and the exit needs one key more than there is. */
export const vaults = (twist = 0) =>
  [
    `${`E${'K'.repeat(20)}`.padEnd(80)}${'D'.repeat(21)}X`,
    ...['D#', 'D#', 'K#'].map((pair) => pair.repeat(40).padEnd(102, '#')),
    ...(twist
      ? [twist.toString(2).replaceAll('0', '#').replaceAll('1', ' ').padStart(102, '#')]
      : []),
  ].join('\n');

/** 17 by 17 with no inner wall, which is among the slowest to solve. */
export const openMaze = (twist = 0) =>
  ['h'.padEnd(17), 'P'.padStart(1 + (twist % 17)), ...Array(14).fill('.'), `D${'F'.padStart(16)}`]
    .map((row) => `|${row.replace('.', ' ').padEnd(17)}|`)
    .join('\n');

/** Just under 1 MiB: 26 floors of scattered walls, which compress badly. */
export function megabyteFiles(twist = 0) {
  let seed = twist + 1;
  const square = () => ((seed = (seed * 48_271) % 0x7fffffff) % 4 === 0 ? '#' : ' ');
  const row = () => `#${Array.from({ length: 198 }, square).join('')}#`;
  return Array.from({ length: 26 }, (_, index) => ({
    name: `floor_${index + 1}`,
    content: [
      `#E${index < 25 ? 'L' : 'X'}#W`.padEnd(200, '#'),
      ...Array.from({ length: 198 }, row),
    ].join('\n'),
  }));
}
