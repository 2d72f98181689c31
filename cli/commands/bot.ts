import { setImmediate as nextTurn } from 'node:timers/promises';
import { connect } from '@mazecast/client';
import type { Client } from '@mazecast/client';
import { newSecret } from '@mazecast/server/basics/secrets';
import { startGame } from '@mazecast/shared/engine/game';
import { builtInBrain } from '../bots/bot.js';
import type { BrainMaker } from '../bots/bot.js';
import { localArena, playGame, remoteArena } from '../bots/playing.js';
import type { Played } from '../bots/playing.js';
import { ProgramBrain } from '../bots/program.js';
import { rehearse } from '../bots/rehearsal.js';
import { showProgress, summarise } from '../bots/summary.js';
import { Failure, orFail, WRONG_USAGE } from '../failure.js';
import { levelOnServer, loadLevel } from '../levels.js';
import { plainTurn } from '../terminal/paint.js';
import { say } from '../terminal/text.js';

interface Flags {
  readonly server?: string;
  readonly strategy: string;
  readonly program?: string;
  readonly moveTime: number;
  readonly games?: number;
  readonly pace?: number;
  readonly maxTurns: number;
  readonly seed?: string;
  readonly floors?: number;
  readonly diagonal?: boolean;
  readonly class?: string;
  readonly count?: number;
}

const WATCHABLE_PACE_MS = 250;
const GAMES_AT_ONCE = 8;

export async function run(chosen: string | undefined, flags: Flags): Promise<void> {
  const { program, moveTime, games, floors, diagonal, maxTurns, count = 1 } = flags;
  const level = chosen ?? 'classic';
  if (flags.count !== undefined && flags.class === undefined)
    throw new Failure('--count is for --class. For many games, use --games.', WRONG_USAGE);
  const makeBrain: BrainMaker =
    program === undefined
      ? builtInBrain(flags.strategy)
      : (terms) => new ProgramBrain(program, moveTime, terms);
  // Leaves by way of `exit`, which is what stops the bots' programs.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit());

  const isMany = games !== undefined && games > 1;
  if (flags.class === undefined && flags.server === undefined && isMany)
    return playOffline(level, games, makeBrain, flags);
  const own =
    (flags.server ?? flags.class) === undefined
      ? await (await import('../testing/test-server.js')).startTestServer({ seed: null })
      : undefined;
  const client = connect(own?.url ?? flags.server ?? 'http://127.0.0.1:3000', {
    timeoutMs: 60_000,
  });
  try {
    const { id } = await levelOnServer(client, level);
    if (flags.class === undefined)
      return await (isMany
        ? playMany(client, id, games, makeBrain, flags)
        : playOne(client, id, makeBrain, flags));
    const start = { level: id, class: flags.class, floors, diagonal };
    await rehearse(client, {
      start,
      count,
      games: games ?? Infinity,
      paceMs: flags.pace ?? 2 * WATCHABLE_PACE_MS,
      maxTurns,
      makeBrain,
    });
  } finally {
    client.close();
    await own?.close();
  }
}

async function playOne(
  client: Client,
  level: string,
  makeBrain: BrainMaker,
  flags: Flags,
): Promise<void> {
  const { seed, floors, diagonal, maxTurns, pace = WATCHABLE_PACE_MS } = flags;
  const game = await client.start({ level, seed, floors, diagonal, name: nameOf(flags) });
  const arena = remoteArena(game);
  const brain = makeBrain(arena.terms, seed);
  say(`Watch at ${game.joined.link}`);
  const { status, turns, fault } = await playGame(arena, brain, { paceMs: pace, maxTurns });
  say(
    `${plainTurn(game.board)}\nThe bot ${status === 'ended' ? 'was stopped' : status} at turn ${turns}.`,
  );
  if (fault !== undefined) throw new Failure(fault);
}

async function playOffline(
  nameOrPath: string,
  games: number,
  makeBrain: BrainMaker,
  flags: Flags,
): Promise<void> {
  const level = await loadLevel(nameOrPath);
  await tally(games, 1, flags, async (seed) => {
    const arena = localArena(orFail(startGame(level, { ...flags, seed: seed ?? newSecret() })));
    // Lets Ctrl-C through between games.
    await nextTurn();
    return playGame(arena, makeBrain(arena.terms, seed), {
      paceMs: flags.pace ?? 0,
      maxTurns: flags.maxTurns,
    });
  });
}

function playMany(
  client: Client,
  level: string,
  games: number,
  makeBrain: BrainMaker,
  flags: Flags,
): Promise<void> {
  const { floors, diagonal, maxTurns, pace = 0 } = flags;
  return tally(games, GAMES_AT_ONCE, flags, async (seed) => {
    const game = await client.start({ level, seed, floors, diagonal, name: nameOf(flags) });
    const arena = remoteArena(game);
    return playGame(arena, makeBrain(arena.terms, seed), { paceMs: pace, maxTurns }).finally(() =>
      game.close(),
    );
  });
}

/** Stops at the first fault of a program: it would most likely fail the same way a thousand times. */
async function tally(
  games: number,
  atOnce: number,
  { seed }: Flags,
  play: (seed: string | undefined) => Promise<Played>,
): Promise<void> {
  const results: Played[] = [];
  let [begun, fault] = [0, undefined as string | undefined];
  const work = async (): Promise<void> => {
    while (begun < games && fault === undefined) {
      const number = ++begun;
      const played = await play(seed === undefined ? undefined : `${seed}-${number}`);
      fault ??= played.fault;
      showProgress(results.push(played), games);
    }
  };
  await Promise.all(Array.from({ length: atOnce }, work));
  say(summarise(results));
  if (fault !== undefined) throw new Failure(fault);
}

function nameOf({ program, strategy }: Flags): string {
  return program === undefined ? `${strategy} bot` : 'bot';
}
