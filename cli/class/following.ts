// An instructor's view of a class, in the terminal.
import type { Board, ChecklistRow, MonitoredClass, StudentTile } from '@mazecast/client';
import { counted, harmless } from '@mazecast/shared/basics/text';
import { isInteractive, readKeys } from '../terminal/keyboard.js';
import { ENTER, LEAVE } from '../terminal/screen.js';
import { colours, fitted, say } from '../terminal/text.js';

const HELP_TEXTS = { idle: 'idle', disconnected: 'offline', caught: 'caught a lot' };

interface Line {
  readonly student: string;
  readonly name: string;
  readonly state: string;
  readonly needsHelp: boolean;
}

/** Goes on until its user leaves, or the class is deleted. */
export async function followClass(room: MonitoredClass): Promise<void> {
  const { promise, stop, show } = isInteractive() ? onScreen(room) : byLines(room);
  let due: NodeJS.Immediate | undefined;
  const failed = new Promise((_, reject) =>
    room.onAny(() => {
      if (room.failure) reject(room.failure);
      // A wall's messages come in runs, and a student's tile comes before their board.
      clearImmediate(due);
      due = setImmediate(show);
    }),
  );
  show();
  await Promise.race([promise, failed]).finally(stop);
}

/** Prints each student, and then each one who changes. */
function byLines(room: MonitoredClass) {
  const shown = new Map<string, string>();
  say(headingOf(room));
  const show = (): void => {
    for (const { student, name, state } of linesOf(room)) {
      if (shown.get(student) !== `${name}: ${state}`) say(`${name}: ${state}`);
      shown.set(student, `${name}: ${state}`);
    }
  };
  return { promise: new Promise(() => undefined), stop: () => undefined, show };
}

/** Those who need help come first, since a large class does not fit. */
function onScreen(room: MonitoredClass) {
  const { stdout } = process;
  let isOpen = true;
  const show = (): void => {
    if (!isOpen) return;
    const all = linesOf(room).sort((a, b) => Number(b.needsHelp) - Number(a.needsHelp));
    const fit = (text: string): string[] => fitted(harmless(text), stdout.columns || 80);
    const footer = (more: number): string[] =>
      fit(
        `${more > 0 ? `${more} more do not fit. ` : ''}Casts and checklists are self-reported. q leaves.`,
      );
    const heading = fit(headingOf(room));
    let free = (stdout.rows || 24) - 1 - heading.length - footer(all.length).length;
    const width = Math.min(24, Math.max(0, ...all.map(({ name }) => name.length)));
    const students = all
      .map(({ name, state, needsHelp }) =>
        fit(`${needsHelp ? '!' : ' '} ${name.padEnd(width)}  ${state}`).map(
          needsHelp ? colours.yellow : String,
        ),
      )
      .filter((lines, index) => (free -= lines.length) >= 0 || index === 0);
    const texts = [
      ...heading.map(colours.bold),
      ...students.flat(),
      ...footer(all.length - students.length).map(colours.dim),
    ];
    stdout.write(`\x1b[H${texts.map((text) => `\x1b[K${text}`).join('\r\n')}\x1b[J`);
  };
  let stopReading = (): void => undefined;
  const promise = new Promise<void>((resolve) => {
    stopReading = readKeys((key) => key === 'q' && resolve(), resolve);
  });
  stdout.on('resize', show).write(ENTER);
  const stop = (): void => {
    isOpen = false;
    stopReading();
    stdout.off('resize', show).write(LEAVE);
  };
  return { promise, stop, show };
}

function headingOf(room: MonitoredClass): string {
  const { name, class: code } = room.joined;
  const slow = room.isBehind ? ' The connection is slow, so this is not live.' : '';
  const state = room.state === 'connected' ? slow : ' Reconnecting...';
  const students = everybodyIn(room);
  return `${name} (${code}): ${counted(students.size, 'student')}.${state}`;
}

/** Their names, by id. */
function everybodyIn({ students, checklists, attendees }: MonitoredClass): Map<string, string> {
  return new Map(
    [...students, ...checklists, ...attendees].map(({ student, name }) => [student, name]),
  );
}

function linesOf(room: MonitoredClass): Line[] {
  const tiles = new Map(room.students.map((tile) => [tile.student, tile]));
  const rows = new Map(room.checklists.map((row) => [row.student, row]));
  const attendees = new Map(room.attendees.map((each) => [each.student, each]));
  const hands = new Map(
    room.hands.map(({ student, note }, index) => [
      student,
      `hand ${index + 1}${note ? `: ${note}` : ''}`,
    ]),
  );
  return [...everybodyIn(room)].flatMap(([student, name]) => {
    const [attendee, hand] = [attendees.get(student), hands.get(student)];
    const [tile, row] = [tiles.get(student), rows.get(student)];
    const board = tile && room.boardOf(tile);
    if (tile && !board) return [];
    const state = [
      tile && board && describeGame(tile, board),
      attendee && (attendee.damaged ? 'game damaged' : attendee.online ? 'watching' : 'offline'),
      row && describeChecklist(row),
      hand,
    ];
    const needsHelp = [
      tile?.help,
      row?.hasProblem && !row.castSince && !row.released,
      attendee?.damaged,
      hand,
    ].some(Boolean);
    return [{ student, name, state: state.filter(Boolean).join('; '), needsHelp }];
  });
}

function describeGame({ level, help }: StudentTile, { status, reason, turn, broken }: Board) {
  return [
    `${broken ? 'cast' : level}, ${reason ?? status} at turn ${turn}`,
    ...(broken?.length ? [`broke ${broken.join(', ')}`] : []),
    ...(help === 'idle' || help === 'disconnected' || help === 'caught' ? [HELP_TEXTS[help]] : []),
  ].join(', ');
}

function describeChecklist({ hasProblem, verdicts }: ChecklistRow): string {
  if (hasProblem) return 'checklist: it could not be played';
  const ids = Object.keys(verdicts);
  const failed = ids.filter((id) => verdicts[id] === 'fail');
  const held = ids.filter((id) => verdicts[id] === 'pass' || verdicts[id] === 'variant');
  return `checklist: ${held.length} of ${ids.length} hold${failed.length > 0 ? `, fails ${failed.join(', ')}` : ''}`;
}
