import { LEVEL_LIMITS } from '@mazecast/shared/engine/level';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import { namedAsFloors, nextFloorName, renumbered, withFloors } from './floors.js';
import type { Marked } from './text-field.js';
import type { Version } from './undoing.js';

interface Props extends Version {
  readonly ruleset: Ruleset | undefined;
  readonly problems: readonly Marked[];
  readonly show: (index: number) => void;
  readonly change: (next: Version) => void;
  readonly remove: () => void;
}

/** Chooses, adds and removes floors. It is as high with fifty of them as with two. */
export function FileBar({ files, shown, ruleset, problems, show, change, remove }: Props) {
  const addFloor = ({ format, starter }: Ruleset): void => {
    const named = namedAsFloors(files, format);
    const floor = { name: nextFloorName(named, format), content: starter?.addedFloor ?? '' };
    const next = withFloors(named, [floor]);
    change({ files: next, shown: next.indexOf(floor) });
  };
  const broken = new Set(
    problems.filter(({ severity }) => severity === 'error').map(({ file }) => file),
  );
  const hasFloors = ruleset?.format.hasFloors;
  if (!hasFloors && files.length === 1) return null;
  return (
    <div class="row">
      {files.length > 1 && (
        <select
          aria-label="Floor"
          value={shown}
          onChange={(event) => show(event.currentTarget.selectedIndex)}
        >
          {files.map(({ name }, index) => (
            <option value={index} translate={false}>
              {broken.has(name) ? `${name} (errors)` : name}
            </option>
          ))}
        </select>
      )}
      {hasFloors && files.length < LEVEL_LIMITS.floors && (
        <button onClick={() => addFloor(ruleset)}>Add a floor</button>
      )}
      {files.length > 1 && (
        <button onClick={(event) => event.detail < 2 && remove()}>Remove this floor</button>
      )}
      {hasFloors &&
        problems.some(({ code }) => ['floor-gap', 'duplicate-floor'].includes(code)) && (
          <button onClick={() => change({ files: renumbered(files), shown })}>
            Renumber the floors
          </button>
        )}
    </div>
  );
}
