// A course may change a game's options and its letters. Levels and states keep the handout's letters, and only files and boards have the course's.
import type { Rows } from './grid.js';
import type { Guide } from './guide.js';
import type { Letters } from './options.js';

export type { Letters };

/** One game, as one course has it. */
export interface Edition {
  /** Its options, by name. */
  readonly rules: Readonly<Record<string, number | boolean>>;
  readonly letters: Letters;
}

/** By ruleset. */
export type Editions = Readonly<Record<string, Edition>>;

export function spelled(text: string, letters: Letters): string {
  return Array.from(text, (letter) => letters[letter] ?? letter).join('');
}

export function spelledRows(rows: Rows, letters: Letters | undefined): Rows {
  return letters ? rows.map((row) => spelled(row, letters)) : rows;
}

/** From the course's letters back to the handout's. */
export function inverseOf(letters: Letters | undefined): Letters | undefined {
  return letters && Object.fromEntries(Object.entries(letters).map(([usual, own]) => [own, usual]));
}

export function spelledGuide(guide: Guide, letters: Letters | undefined): Guide {
  if (!letters) return guide;
  return {
    ...guide,
    tiles: guide.tiles.map((tile) => ({ ...tile, symbols: spelled(tile.symbols, letters) })),
  };
}

export function whyBadLetters(
  { tiles }: Guide,
  walls: string,
  letters: Letters,
): string | undefined {
  const pieces = tiles
    .filter(({ kind }) => kind !== 'wall')
    .map(({ symbols }) => symbols)
    .join('');
  const stranger = Object.keys(letters).find(
    (letter) => letter.length !== 1 || !pieces.includes(letter),
  );
  if (stranger !== undefined) return `${JSON.stringify(stranger)} is no piece of this game.`;
  if (Object.values(letters).some((own) => own.length !== 1 || /[\s\p{C}\p{M}]/u.test(own)))
    return 'Give one character that can be seen for each piece.';
  const used = Array.from(spelled(pieces, letters) + walls);
  const twice = used.find((letter, index) => used.indexOf(letter) !== index);
  return twice === undefined ? undefined : `"${twice}" would stand for two things.`;
}
