import { Component } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Board, ChecklistRow, Guide, MonitoredClass, StudentTile } from '../../sdk/index.js';
import { Gauge } from '../game/odds-bar.js';
import { BoardText } from '../parts/board.js';
import { Name } from '../parts/name.js';
import { Thumbnail } from './thumbnail.js';

const HELP_TEXTS = {
  idle: 'idle',
  disconnected: 'offline',
  caught: 'caught a lot',
  'broken-rule': 'broke a rule',
  crash: 'crashed',
  hang: 'hangs',
};
const UNBUILT = 'does not run';
const NARROWEST_TILE = 96;
const MOST_BOARDS_AS_TEXT = 20;
/** A board is about twice as wide as it is high, and a tile adds two lines of text. */
const TILE_SHAPE = 1.3;

/** The number of columns that gives the largest tiles, with all of them on the screen if they can be. */
function columnsFor(count: number, width: number, height: number): number {
  const most = Math.max(1, Math.floor(width / NARROWEST_TILE));
  const tileWidth = (columns: number): number =>
    Math.min(width / columns, (height / Math.ceil(count / columns)) * TILE_SHAPE);
  let best = 1;
  for (let columns = 2; columns <= most; columns++)
    if (tileWidth(columns) > tileWidth(best)) best = columns;
  return best;
}

export function doesNotRun({ hasProblem, absent }: ChecklistRow): boolean {
  return hasProblem && !absent;
}

interface TileProps {
  readonly tile: StudentTile;
  readonly board: Board | undefined;
  readonly guide: Guide | undefined;
  readonly isSmall: boolean;
  readonly isUnbuilt: boolean;
  readonly open: (student: string) => void;
}

class Tile extends Component<TileProps> {
  override shouldComponentUpdate(next: TileProps): boolean {
    return (['tile', 'board', 'isSmall', 'isUnbuilt'] as const).some(
      (prop) => next[prop] !== this.props[prop],
    );
  }

  render({ tile, board, guide, isSmall, isUnbuilt, open }: TileProps) {
    if (!board || !guide) return <li class="student" />;
    const { name, help, attempts, absent } = tile;
    const { status, turn, floor, floors, rows, broken, events } = board;
    const picture = { rows, guide, label: `Board of ${name}` };
    const trouble = help === 'broken-rule' ? broken?.at(-1) : undefined;
    const flag = absent
      ? 'not here yet'
      : help
        ? `! ${trouble ?? HELP_TEXTS[help]}`
        : isUnbuilt
          ? `! ${UNBUILT}`
          : status !== 'playing' && status;
    return (
      <li class={`student ${absent ? 'absent' : status} ${help || isUnbuilt ? 'needs-help' : ''}`}>
        <button onClick={() => open(tile.student)}>
          <Name text={name} />
        </button>
        {isSmall ? (
          <Thumbnail {...picture} />
        ) : (
          <BoardText {...picture} marks={events.map(({ square }) => square)} />
        )}
        {tile.chance !== null && <Gauge chance={tile.chance} />}
        {flag && <b class="flag">{flag}</b>}
        <p>
          {broken && <span title="A student's own program, self-reported">cast</span>}{' '}
          <Figure label="turn" short="T" value={turn} />{' '}
          {floors > 1 && <Figure label="floor" short="F" value={`${floor}/${floors}`} />}{' '}
          <Figure label={broken ? 'run' : 'try'} short="#" value={attempts} />
          {help && status !== 'playing' && !broken && ` ${status}`}
        </p>
      </li>
    );
  }
}

/** For a student who has sent a checklist, and has no board to show. */
function ChecklistTile({ row, open }: { row: ChecklistRow } & Pick<TileProps, 'open'>) {
  const verdicts = Object.values(row.verdicts);
  const failures = verdicts.filter((verdict) => verdict === 'fail').length;
  const flag = row.absent ? 'not here yet' : row.hasProblem && `! ${UNBUILT}`;
  return (
    <li class={`student reporter ${doesNotRun(row) ? 'needs-help' : ''}`}>
      <button onClick={() => open(row.student)}>
        <Name text={row.name} />
      </button>
      <span>{!row.hasProblem && `${failures} of ${verdicts.length} rules fail`}</span>
      {flag && <b class="flag">{flag}</b>}
      <p>checklist</p>
    </li>
  );
}

function Figure({ label, short, value }: { label: string; short: string; value: string | number }) {
  return (
    <span data-short={short}>
      <span>{label} </span>
      {value}
    </span>
  );
}

export function Wall({
  room,
  students,
  reporters,
  unbuilt,
  open,
}: {
  room: MonitoredClass;
  students: readonly StudentTile[];
  /** Those who have only sent a checklist. */
  reporters: readonly ChecklistRow[];
  /** The ids of those whose program does not build or run. */
  unbuilt: ReadonlySet<string>;
  open: (student: string) => void;
}) {
  const box = useRef<HTMLUListElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return (
    <ul
      ref={box}
      class="students"
      aria-label="Students"
      style={{
        '--columns': columnsFor(students.length + reporters.length, size.width, size.height),
      }}
    >
      {students.map((tile) => (
        <Tile
          key={tile.student}
          tile={tile}
          board={room.boardOf(tile)}
          guide={room.joined.guides[tile.ruleset]}
          isSmall={students.length > MOST_BOARDS_AS_TEXT}
          isUnbuilt={unbuilt.has(tile.student)}
          open={open}
        />
      ))}
      {reporters.map((row) => (
        <ChecklistTile key={row.student} row={row} open={open} />
      ))}
    </ul>
  );
}
