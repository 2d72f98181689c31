import { connect } from '@mazecast/client';
import type { Client } from '@mazecast/client';
import { rulesetOf } from '@mazecast/shared/games/rulesets';
import { Failure, WRONG_USAGE } from '../failure.js';
import { levelOnServer, loadLevel } from '../levels.js';
import { playOnScreen } from '../play/interactive.js';
import { OfflineSitting } from '../play/offline.js';
import { OnlinePlayerSitting } from '../play/online.js';
import { playByLines } from '../play/piped.js';
import type { PlayerSitting } from '../play/sitting.js';
import { StudentSitting } from '../play/student.js';
import { isInteractive } from '../terminal/keyboard.js';
import { Lines } from '../terminal/lines.js';
import { counted, say } from '../terminal/text.js';

interface Flags {
  readonly server?: string;
  readonly seed?: string;
  readonly floors?: number;
  readonly diagonal?: boolean;
  readonly name?: string;
  readonly class?: string;
}

export async function run(level: string | undefined, flags: Flags): Promise<void> {
  if (flags.class !== undefined && (flags.server === undefined || flags.name === undefined))
    throw new Failure('--class needs --server and --name too.', WRONG_USAGE);
  const client = flags.server === undefined ? undefined : connect(flags.server);
  const lines = new Lines();
  try {
    const sitting = client
      ? await sitOnline(client, level ?? 'classic', flags, lines)
      : await sitOffline(level ?? 'classic', flags, lines);
    if (!isInteractive()) return await playByLines(sitting, lines);
    lines.close();
    await playOnScreen(sitting);
  } finally {
    lines.close();
    client?.close();
  }
}

async function sitOffline(nameOrPath: string, flags: Flags, lines: Lines): Promise<PlayerSitting> {
  const level = await loadLevel(nameOrPath);
  const floors =
    flags.floors ??
    (rulesetOf(level).format.hasFloors ? await askFloors(level.floors.length, lines) : undefined);
  return new OfflineSitting(level, { ...flags, floors });
}

async function sitOnline(
  client: Client,
  nameOrPath: string,
  { seed, diagonal, name, ...flags }: Flags,
  lines: Lines,
): Promise<PlayerSitting> {
  const { id: level, floors: available } = await levelOnServer(client, nameOrPath);
  const floors = flags.floors ?? (available > 1 ? await askFloors(available, lines) : undefined);
  const game = await client.start({ level, seed, floors, diagonal, name, class: flags.class });
  say(`Others can watch at ${game.joined.link}`);
  return flags.class !== undefined && isInteractive()
    ? new StudentSitting(game, client)
    : new OnlinePlayerSitting(game);
}

/** Piped input that begins with a command, and not with a number, plays all the floors. */
async function askFloors(available: number, lines: Lines): Promise<number> {
  if (available === 1 && isInteractive()) return available;
  for (;;) {
    if (available > 1) say(`How many floors? 1 to ${available}, or Enter for all`);
    const answer = await lines.answer();
    if (!answer) return available;
    if (/^\d+$/.test(answer) && Number(answer) >= 1 && Number(answer) <= available)
      return Number(answer);
    if (!isInteractive() && /^[a-z]+$/i.test(answer)) {
      lines.putBack(answer);
      return available;
    }
    say(`This level has ${counted(available, 'floor')}.`);
  }
}
