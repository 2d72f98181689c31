import type { LevelFormat } from '../engine/level.js';

/** The character as the rules spell it. Only ASCII changes case, or the kelvin sign would pass for a K. */
export function canonicalTile(character: string, format: LevelFormat): string | undefined {
  const isKnown = (tile: string): boolean =>
    format.walls.includes(tile) ||
    format.letters.includes(tile) ||
    Object.hasOwn(format.aliases, tile);
  if (character === ' ' || isKnown(character)) return character;
  if (!/^[a-z]$/i.test(character)) return undefined;
  return [character.toUpperCase(), character.toLowerCase()].find(isKnown);
}

export function isTile(character: string, format: LevelFormat): boolean {
  return canonicalTile(character, format) !== undefined;
}

export function countWalls(text: string, format: LevelFormat): number {
  let count = 0;
  for (const character of text) if (format.walls.includes(character)) count++;
  return count;
}

/** The part of a line's visible characters that are walls, from 0 to 1. */
export function wallShare(text: string, format: LevelFormat): number {
  return countWalls(text, format) / Math.max(1, text.replaceAll(' ', '').length);
}

export function isSolidWall(text: string, format: LevelFormat): boolean {
  return text !== '' && countWalls(text, format) === text.length;
}

/** Quotes what can be seen, and gives the code point of what cannot or may deceive. */
export function describeCharacter(character: string): string {
  if (/^[!-~]$/.test(character)) return `"${character}"`;
  const point = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  const isVisible = /^[\p{L}\p{N}\p{P}\p{S}]$/u.test(character);
  return isVisible ? `"${character}" (U+${point})` : `The invisible character U+${point}`;
}

export function suggestTile(character: string, format: LevelFormat): string {
  if (/^[\u2010-\u2015\u2212]$/.test(character) && format.walls.includes('-')) {
    return 'A word processor has probably changed a "-": type it again in a plain-text editor.';
  }
  if (/^[\p{Z}._]$/u.test(character)) return 'Write floor as an ordinary blank.';
  if (/^\p{C}$/u.test(character)) return 'Delete it, or type the row again.';
  return `Use a blank or one of: ${Array.from(format.walls + format.letters).join(' ')}`;
}
