import { setImmediate as nextTurn } from 'node:timers/promises';
import { connect } from '@mazecast/client';
import type { Client, StartOptions } from '@mazecast/client';
import { choicesIn } from '@mazecast/shared/games/options';
import type { OptionChoices } from '@mazecast/shared/games/options';
import type { BotMaker } from '../bots/bot.js';
import { builtInBot, strategyFor } from '../bots/built-in.js';
import { playGame } from '../bots/playing.js';
import type { Played } from '../bots/playing.js';
import { ProgramBot } from '../bots/program.js';
import { rehearse } from '../bots/rehearsal.js';
import { showProgress, summarise } from '../bots/summary.js';
import { Failure, WRONG_USAGE } from '../failure.js';
import { levelOnServer, loadLevel } from '../levels.js';
import type { LevelOnServer } from '../levels.js';
import { LocalGame } from '../play/local-game.js';
import { RemotePlayerGame } from '../play/remote-game.js';
import { plainTurn } from '../terminal/paint.js';
import { say } from '../terminal/text.js';

interface Flags extends OptionChoices {
  readonly server?: string;
  readonly strategy?: string;
  readonly program?: string;
  readonly moveTime: number;
  readonly games?: number;
  readonly pace?: number;
  readonly maxTurns: number;
  readonly seed?: string;
  readonly class?: string;
  readonly count?: number;
}

const WATCHABLE_PACE_MS = 250;
const GAMES_AT_ONCE = 8;

export async function run(chosen: string | undefined, flags: Flags): Promise<void> {
  const { program, moveTime, games, maxTurns, count = 1 } = flags;
  const level = chosen ?? 'classic';
  if (flags.count !== undefined && flags.class === undefined)
    throw new Failure('--count is for --class. For many games, use --games.', WRONG_USAGE);
  const makeBot: BotMaker =
    program === undefined
      ? builtInBot(flags.strategy)
      : (terms) => new ProgramBot(program, moveTime, terms);
  // Leaves by way of `exit`, which is what stops the bots' programs.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit());

  const isMany = games !== undefined && games > 1;
  if (flags.class === undefined && flags.server === undefined && isMany)
    return playOffline(level, games, makeBot, flags);
  const own =
    (flags.server ?? flags.class) === undefined
      ? await (await import('../testing/test-server.js')).startTestServer({ seed: null })
      : undefined;
  const client = connect(own?.url ?? flags.server ?? 'http://127.0.0.1:3000', {
    timeoutMs: 60_000,
  });
  try {
    const onServer = await levelOnServer(client, level);
    if (flags.class === undefined)
      return await (isMany
        ? playMany(client, onServer, games, makeBot, flags)
        : playOne(client, onServer, makeBot, flags));
    const start = { level: onServer.id, class: flags.class, ...choicesIn(flags) };
    await rehearse(client, {
      start,
      count,
      games: games ?? Infinity,
      paceMs: flags.pace ?? 2 * WATCHABLE_PACE_MS,
      maxTurns,
      makeBot,
    });
  } finally {
    client.close();
    await own?.close();
  }
}

async function playOne(
  client: Client,
  level: LevelOnServer,
  makeBot: BotMaker,
  flags: Flags,
): Promise<void> {
  const { seed, maxTurns, pace = WATCHABLE_PACE_MS } = flags;
  const game = await client.start(startOptions(level, seed, flags));
  const handle = new RemotePlayerGame(game, {});
  const bot = makeBot(handle.terms, seed);
  say(`Watch at ${game.joined.link}`);
  const { status, turns, fault } = await playGame(handle, bot, { paceMs: pace, maxTurns });
  say(
    `${plainTurn(game.board)}\nThe bot ${status === 'ended' ? 'was stopped' : status} at turn ${turns}.`,
  );
  if (fault !== undefined) throw new Failure(fault);
}

async function playOffline(
  nameOrPath: string,
  games: number,
  makeBot: BotMaker,
  flags: Flags,
): Promise<void> {
  const level = await loadLevel(nameOrPath);
  await tally(games, 1, flags, async (seed) => {
    const handle = new LocalGame(level, { ...flags, seed });
    // Lets Ctrl-C through between games.
    await nextTurn();
    return playGame(handle, makeBot(handle.terms, seed), {
      paceMs: flags.pace ?? 0,
      maxTurns: flags.maxTurns,
    });
  });
}

function playMany(
  client: Client,
  level: LevelOnServer,
  games: number,
  makeBot: BotMaker,
  flags: Flags,
): Promise<void> {
  const { maxTurns, pace = 0 } = flags;
  return tally(games, GAMES_AT_ONCE, flags, async (seed) => {
    const game = await client.start(startOptions(level, seed, flags));
    const handle = new RemotePlayerGame(game, {});
    return playGame(handle, makeBot(handle.terms, seed), { paceMs: pace, maxTurns }).finally(() =>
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

function startOptions(level: LevelOnServer, seed: string | undefined, flags: Flags): StartOptions {
  const name =
    flags.program === undefined ? `${strategyFor(level.ruleset, flags.strategy)} bot` : 'bot';
  return { level: level.id, seed, name, ...choicesIn(flags) };
}
