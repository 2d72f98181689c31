import type { Client } from '@mazecast/client';
import { counted } from '@mazecast/shared/basics/text';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { choicesIn, type OptionChoices } from '@mazecast/shared/games/options';
import { connectFor, joinClass, playerOf } from '../class/joining.js';
import { Failure, REFUSED, WRONG_USAGE } from '../failure.js';
import { choicesFor, firstLevel, levelOnServer, loadLevel } from '../levels.js';
import type { PlayerHandle } from '../play/game-handle.js';
import { playOnScreen } from '../play/interactive.js';
import { LocalGame } from '../play/local-game.js';
import { playByLines } from '../play/piped.js';
import { RemotePlayerGame } from '../play/remote-game.js';
import { StudentGame } from '../play/student-game.js';
import { isInteractive } from '../terminal/keyboard.js';
import { Lines } from '../terminal/lines.js';
import { say } from '../terminal/text.js';

interface Flags extends OptionChoices {
  readonly server?: string;
  readonly seed?: string;
  readonly name?: string;
  readonly class?: string;
}

export async function run(
  gameSet: GameSet,
  level: string | undefined,
  flags: Flags,
): Promise<void> {
  const isLink = flags.class?.includes('/') ?? false;
  if (
    flags.class !== undefined &&
    !isLink &&
    (flags.server === undefined || flags.name === undefined)
  )
    throw new Failure('--class needs --server and --name too.', WRONG_USAGE);
  const client = flags.server === undefined && !isLink ? undefined : connectFor(flags);
  const lines = new Lines();
  try {
    const handle = client
      ? await startRemote(gameSet, client, level, flags, lines)
      : await startLocal(gameSet, level ?? firstLevel(gameSet), flags, lines);
    if (isInteractive()) {
      lines.close();
      await playOnScreen(handle);
    } else await playByLines(handle, lines);
    // Without a server, only a fault in its rules ends a game so.
    if (!client && handle.view.status === 'ended') process.exitCode = REFUSED;
  } finally {
    lines.close();
    client?.close();
  }
}

async function startLocal(
  gameSet: GameSet,
  nameOrPath: string,
  flags: Flags,
  lines: Lines,
): Promise<PlayerHandle> {
  const level = await loadLevel(gameSet, nameOrPath);
  const { hasFloors } = gameSet.rulesetOf(level).format;
  const floors =
    flags.floors ?? (hasFloors ? await askFloors(level.floors.length, lines) : undefined);
  return new LocalGame(gameSet, level, {
    ...choicesFor(gameSet, flags, level),
    seed: flags.seed,
    floors,
  });
}

async function startRemote(
  gameSet: GameSet,
  client: Client,
  nameOrPath: string | undefined,
  flags: Flags,
  lines: Lines,
): Promise<PlayerHandle> {
  const {
    id: level,
    floors: available,
    ruleset,
  } = await levelOnServer(gameSet, client, nameOrPath ?? firstLevel(gameSet));
  const floors = flags.floors ?? (available > 1 ? await askFloors(available, lines) : undefined);
  const player = playerOf(await joinClass(client, flags), flags);
  // A class has a course file of its own.
  const edition = flags.class === undefined ? gameSet.editions[ruleset] : undefined;
  const choices = { ...choicesIn(gameSet, flags, edition), floors };
  // A student who changes device in a fair race must not lose the attempt that counts.
  const carryOn = isInteractive() && nameOrPath === undefined && flags.seed === undefined;
  const game = await client.start({ level, seed: flags.seed, carryOn, ...player, ...choices });
  say(`Others can watch at ${game.joined.link}`);
  return flags.class !== undefined && isInteractive()
    ? new StudentGame(game, client)
    : new RemotePlayerGame(game);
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
