import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { connect, type Client } from '@mazecast/client';
import type { Entry, Unbuilt } from '@mazecast/runner/bots/building';
import type { Level } from '@mazecast/shared/engine/level';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { classCodeOf, serverFor } from '../class/joining.js';
import { Failure } from '../failure.js';
import { choicesFor, loadLevel, uploadLevel } from '../levels.js';
import { warnOfNoSandbox } from '../referee/sandbox-warning.js';
import { showStatus } from '../terminal/status-line.js';
import { complain } from '../terminal/text.js';
import type { Entrant } from './bot.js';
import { freshContestFolder } from './contest-folder.js';
import { findEntries } from './entrants.js';
import { WATCHABLE_PACE_MS, type BotFlags } from './flags.js';
import { playableHere } from './playable-levels.js';
import { build } from './program.js';
import { reportContest } from './reports.js';
import type { Series } from './series.js';
import { SeriesRun } from './series-run.js';
import { showOnWall, type Showing } from './wall.js';

const USUAL_GAMES = 100;

export async function holdContest(
  gameSet: GameSet,
  given: readonly string[],
  flags: BotFlags,
): Promise<void> {
  const out = flags.out ?? (flags.json ? undefined : freshContestFolder());
  const entries = findEntries(flags.program ?? [], flags.name ?? [], { ...flags, out });
  const levels = new Map<string, Level>();
  for (const name of given) levels.set(name, await loadLevel(gameSet, name));
  const client =
    flags.class === undefined ? undefined : connect(serverFor(flags), { timeoutMs: 60_000 });
  try {
    // A wrong code or folder is better found now than after all the games.
    const wall = client && (await prepareWall(gameSet, client, levels, flags));
    const run = new SeriesRun({ ...flags, ...(out !== undefined && { out }) });
    const { entrants, unbuilt } = await buildAll(entries, flags);
    const games = await run.play(
      {
        entrants,
        levels: [...levels].map(([name, level]) =>
          playableHere(gameSet, name, level, choicesFor(gameSet, flags, level)),
        ),
        games: flags.games ?? USUAL_GAMES,
        atOnce: availableParallelism(),
        paceMs: 0,
        keep: wall?.keep,
      },
      unbuilt,
    );
    const standings = run.record(games, unbuilt);
    if (!flags.json) reportContest(standings, run.seed, unbuilt);
    run.sayWhereFilesAre();
    await wall?.show();
    run.checkWinRate(games, unbuilt);
  } finally {
    client?.close();
  }
}

async function buildAll(
  entries: readonly Entry[],
  { moveTime, out }: BotFlags,
): Promise<{ entrants: Entrant[]; unbuilt: Unbuilt[] }> {
  warnOfNoSandbox();
  const limit = pLimit(availableParallelism());
  const buildOne = (entry: Entry): Promise<Entrant | Unbuilt> => {
    showStatus(`Building ${entry.name}`);
    return build(entry, moveTime, { entries, out, isContest: true });
  };
  const built = await Promise.all(entries.map((entry) => limit(buildOne, entry)));
  showStatus('');
  const unbuilt = built.filter((each) => 'problem' in each);
  for (const { name, problem } of unbuilt) complain(`${name} cannot play. ${problem}`);
  const entrants = built.filter((each) => 'makeBot' in each);
  if (entrants.length === 0) throw new Failure('No entrant can play.');
  return { entrants, unbuilt };
}

async function prepareWall(
  gameSet: GameSet,
  client: Client,
  levels: ReadonlyMap<string, Level>,
  flags: BotFlags,
) {
  const code = classCodeOf(flags.class ?? '');
  await client.api.classFacts(code);
  const ids = new Map<string, string>();
  for (const [name, level] of levels) ids.set(name, await uploadLevel(gameSet, client, level));
  const showings = new Map<string, Showing[]>();
  const keep: Series['keep'] = ({ entrant, level, number, seed }, { keys }) => {
    const own = showings.get(entrant.name) ?? [];
    showings.set(entrant.name, own);
    const start = {
      class: code,
      level: ids.get(level.name),
      seed,
      ...choicesFor(gameSet, flags, level),
    };
    // The levels take turns, since a show is seldom watched to its end.
    own[(number - 1) * levels.size + [...levels.keys()].indexOf(level.name)] = { start, keys };
    return undefined;
  };
  const show = (): Promise<void> => {
    complain("The games are now played on the class's wall. Ctrl-C stops that, and loses nothing.");
    const played = [...showings].map(([name, own]) => [name, own.filter(Boolean)] as const);
    return showOnWall(client, new Map(played), flags.pace ?? WATCHABLE_PACE_MS);
  };
  return { keep, show };
}
