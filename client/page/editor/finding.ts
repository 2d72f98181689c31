import { writeLevel } from '@mazecast/shared/games/levels';
import { fileNameOf } from '@mazecast/shared/levels/file-names';
import { generateFor } from '@mazecast/shared/levels/generate';
import { MazecastError } from '../../sdk/errors.js';
import { withCredentials } from '../class/credentials.js';
import { gameSet } from '../games.js';
import type { Draft } from '../memory.js';
import { api, asFailure } from '../server.js';
import { carryOver, keptCopyOf, keptLevel, keptLevels, type KeptLevel } from './library.js';
import type { OpenLevel } from './saving.js';

/** A new level for each game that offers one. */
export const starters = () =>
  gameSet.forLevels.flatMap(({ starter, format }) => {
    if (!starter) return [];
    const files = [{ name: fileNameOf(format, 1), content: starter.text }];
    return {
      noun: starter.noun,
      draft: { name: `my-${starter.noun.replaceAll(' ', '-')}`, files },
    };
  });

/**
 * The level that an address stands for: `level/ID` is the server's, `?mine=` this browser's, `?new=` a
 * starter and `?game=` a finished game's. With none of them, it is the one that was last worked on.
 */
export async function levelAt(
  id: string,
  query: URLSearchParams,
  signal: AbortSignal,
): Promise<OpenLevel> {
  carryOver();
  const [mine, noun, game] = [query.get('mine'), query.get('new'), query.get('game')];
  // A link to a level opens a copy, also for its author.
  if (id !== '') return fromServer(decodeURIComponent(id), signal);
  if (game !== null) {
    const { level } = await withCredentials((key) => api.replay(game, { key, signal }));
    return ownOrNew({ name: level.name, files: writeLevel(gameSet, level) });
  }
  if (mine !== null) return withFiles(keptLevel(mine), signal);

  const last = keptLevels().find(({ files, isRemoved }) => files && !isRemoved);
  const starter = starters().find((each) => each.noun === noun);
  return starter?.draft ?? (last && withFiles(last, signal)) ?? starters()[0]?.draft ?? EMPTY;
}

const EMPTY: Draft = { name: 'my-level', files: [{ name: 'level.txt', content: '' }] };

function ownOrNew(draft: Draft): OpenLevel {
  return { ...draft, ...keptCopyOf(draft), files: draft.files };
}

/** The first release kept only the id of an upload. */
async function withFiles(level: KeptLevel | undefined, signal: AbortSignal): Promise<OpenLevel> {
  if (level?.files) return { ...level, files: level.files };
  if (level?.id) return { ...level, files: (await api.level(level.id, { signal })).files };
  throw new MazecastError(
    'no-level',
    'This browser does not have that level. To send a level to somebody, press "Share" in the editor and send the link that it gives.',
  );
}

/** The server draws a random level only for a game, so the editor draws its own. */
async function fromServer(id: string, signal: AbortSignal): Promise<Draft> {
  try {
    const level = await api.level(id, { signal });
    return { name: level.name, files: writeLevel(gameSet, level) };
  } catch (error) {
    const ruleset = gameSet.forLevels.find((each) => id === `random-${each.id}`);
    if (!ruleset || asFailure(error).code !== 'no-level') throw error;
    const drawn = generateFor(ruleset, { ruleset: ruleset.id, seed: `${Math.random()}` }, true);
    if (!drawn.ok) throw error;
    return { name: id, files: writeLevel(gameSet, drawn.value) };
  }
}
