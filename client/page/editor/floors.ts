// Changes to a level's list of files.
import type { LevelFormat } from '@mazecast/shared/engine/level';
import { fileNameOf, isLevelFileName } from '@mazecast/shared/levels/file-names';
import { guessRuleset } from '@mazecast/shared/levels/read-level';
import { gameSet } from '../games.js';
import type { Files } from './library.js';

/** The format of the game that has floors of this name. */
export function floorFormat(name: string): LevelFormat | undefined {
  return gameSet.rulesets.find(
    (ruleset) => ruleset.format.hasFloors && isLevelFileName([ruleset], name),
  )?.format;
}

function floorOf(name: string): number {
  return floorFormat(name) ? Number(/\d+/.exec(name)?.[0]) : Number.MAX_SAFE_INTEGER;
}

export function inFloorOrder(files: Files): Files {
  return files.toSorted((a, b) => floorOf(a.name) - floorOf(b.name));
}

/** Numbers the floors from 1, with no gap and no number twice. */
export function renumbered(files: Files): Files {
  return inFloorOrder(files).map((file, index) => {
    const format = floorFormat(file.name);
    return format ? { ...file, name: fileNameOf(format, index + 1) } : file;
  });
}

/** A lone file may have any name, but floors are found by theirs. */
export function namedAsFloors(files: Files, format: LevelFormat): Files {
  const [only, ...more] = files;
  if (!only || more.length > 0 || floorFormat(only.name)) return files;
  return [{ ...only, name: fileNameOf(format, 1) }];
}

/** The name of the lowest floor that is missing, which is usually a new top one. */
export function nextFloorName(files: Files, format: LevelFormat): string {
  const taken = files.map(({ name }) => floorOf(name));
  let floor = 1;
  while (taken.includes(floor)) floor++;
  return fileNameOf(format, floor);
}

/** Each of `floors` takes the place of the floor with its number. */
export function withFloors(files: Files, floors: Files): Files {
  const numbers = floors.map(({ name }) => floorOf(name));
  return inFloorOrder([...files.filter(({ name }) => !numbers.includes(floorOf(name))), ...floors]);
}

/** A lone file follows its content, so that a floor can be pasted over a maze. */
export function withText(files: Files, index: number, content: string): Files {
  const name = files[index]?.name ?? '';
  const ruleset = guessRuleset(gameSet.forLevels, content);
  const isOtherGame =
    files.length === 1 &&
    content.trim() !== '' &&
    isLevelFileName(gameSet.rulesets, name) &&
    !isLevelFileName([ruleset], name);
  return files.with(index, { name: isOtherGame ? fileNameOf(ruleset.format, 1) : name, content });
}
