import { Component } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { spelledGuide } from '@mazecast/shared/engine/edition';
import type { Board, ChecklistRow, Guide, MonitoredClass, StudentTile } from '../../sdk/index.js';
import { Gauge } from '../game/odds-bar.js';
import { BoardText } from '../parts/board.js';
import { Name } from '../parts/name.js';
import { named, type People, type Person } from './people.js';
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

const handFlag = (place: number | undefined) => place !== undefined && `! hand ${place}`;

interface TileProps {
  readonly tile: StudentTile;
  readonly board: Board | undefined;
  readonly guide: Guide | undefined;
  readonly isSmall: boolean;
  readonly isUnbuilt: boolean;
  /** Their place in the queue of raised hands. */
  readonly hand: number | undefined;
  readonly open: (student: string) => void;
}

class Tile extends Component<TileProps> {
  override shouldComponentUpdate(next: TileProps): boolean {
    return (['tile', 'board', 'isSmall', 'isUnbuilt', 'hand'] as const).some(
      (prop) => next[prop] !== this.props[prop],
    );
  }

  render({ tile, board, guide, isSmall, isUnbuilt, hand, open }: TileProps) {
    if (!board || !guide) return <li class="student" />;
    const { name, help, attempts, absent, watching } = tile;
    const { status, turn, floor, floors, rows, broken, events } = board;
    const picture = { rows, guide, label: `Board of ${name}` };
    const trouble = help === 'broken-rule' ? broken?.at(-1) : undefined;
    const alarm =
      handFlag(hand) || (isUnbuilt ? `! ${UNBUILT}` : help && `! ${trouble ?? HELP_TEXTS[help]}`);
    const flag = absent
      ? 'not here yet'
      : alarm || (watching ? 'watching' : status !== 'playing' && status);
    return (
      <li class={`student ${absent ? 'absent' : status} ${alarm ? 'needs-help' : ''}`}>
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
          {broken && <span title="A student's own program">cast</span>}{' '}
          <Figure label="turn" short="T" value={turn} />{' '}
          {floors > 1 && <Figure label="floor" short="F" value={`${floor}/${floors}`} />}{' '}
          <Figure label={broken ? 'run' : 'try'} short="#" value={attempts} />
          {board.steered && ' steered'}
          {help && status !== 'playing' && !broken && ` ${status}`}
        </p>
      </li>
    );
  }
}

interface PlainProps extends Person, Pick<TileProps, 'hand' | 'open'> {
  readonly absent?: boolean | undefined;
  /** Why they need help. */
  readonly trouble: string | false;
  readonly text?: string | false;
  readonly footer: string;
}

/** For a student who has no board to show. */
function PlainTile({ student, name, absent, trouble, hand, text, footer, open }: PlainProps) {
  const flag = absent ? 'not here yet' : handFlag(hand) || (trouble && `! ${trouble}`);
  return (
    <li class={`student reporter ${flag && !absent ? 'needs-help' : ''}`}>
      <button onClick={() => open(student)}>
        <Name text={name} />
      </button>
      <span>{text}</span>
      {flag && <b class="flag">{flag}</b>}
      <p>{footer}</p>
    </li>
  );
}

function failuresIn({ hasProblem, verdicts }: ChecklistRow): string | false {
  const all = Object.values(verdicts);
  const count = (wanted: string): number => all.filter((verdict) => verdict === wanted).length;
  const untested = count('unknown') > 0 ? `, ${count('unknown')} not tested` : '';
  return !hasProblem && `${count('fail')} of ${all.length} rules fail${untested}`;
}

function Figure({ label, short, value }: { label: string; short: string; value: string | number }) {
  return (
    <span data-short={short}>
      <span>{label} </span>
      {value}
    </span>
  );
}

interface WallProps extends Pick<TileProps, 'open'> {
  readonly room: MonitoredClass;
  readonly people: People;
  /** Only the names that fit it are shown. */
  readonly query: string;
}

export function Wall({ room, people, query, open }: WallProps) {
  const { unbuilt, hands } = people;
  const fits = named(query);
  const students = people.players.filter(fits);
  const [reporters, attendees] = [people.reporters.filter(fits), people.attendees.filter(fits)];
  const count = students.length + reporters.length + attendees.length;
  const box = useRef<HTMLUListElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const { editions = {} } = room.latest('class') ?? {};
  const guides = useMemo(
    () =>
      Object.fromEntries(
        Object.entries(room.joined.guides).map(([id, guide]) => [
          id,
          spelledGuide(guide, editions[id]?.letters),
        ]),
      ),
    [room.joined, JSON.stringify(editions)],
  );
  return (
    <ul
      ref={box}
      class="students"
      aria-label="Students"
      style={{
        '--columns': columnsFor(count, size.width, size.height),
      }}
    >
      {students.map((tile) => (
        <Tile
          key={tile.student}
          tile={tile}
          board={room.boardOf(tile)}
          guide={guides[tile.ruleset]}
          isSmall={students.length > MOST_BOARDS_AS_TEXT}
          isUnbuilt={unbuilt.has(tile.student)}
          hand={hands.get(tile.student)}
          open={open}
        />
      ))}
      {reporters.map((row) => (
        <PlainTile
          key={row.student}
          {...row}
          trouble={unbuilt.has(row.student) && UNBUILT}
          hand={hands.get(row.student)}
          text={failuresIn(row)}
          footer="checklist"
          open={open}
        />
      ))}
      {attendees.map((each) => (
        <PlainTile
          key={each.student}
          {...each}
          trouble={each.damaged && 'cannot be opened'}
          hand={hands.get(each.student)}
          footer={each.online ? 'watching' : 'offline'}
          open={open}
        />
      ))}
      {count === 0 && <li class="notice">Nobody of that name has joined.</li>}
    </ul>
  );
}
