import { accept, refuse } from '@mazecast/shared/basics/result';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { HAND_IN_SIZE } from '@mazecast/shared/protocol/constants';
import type { NewHandIn } from '@mazecast/shared/protocol/hand-ins';
import type { Job } from '@mazecast/shared/protocol/jobs';
import type { Referee } from '@mazecast/shared/referee/referee';
import type { Answer } from '../../basics/failures.js';
import { SIZES } from '../../basics/limits.js';

export const TOO_LARGE = refuse(
  'too-large',
  `A hand-in may have ${HAND_IN_SIZE.files} files and ${HAND_IN_SIZE.bytes / 2 ** 20} MB. Leave out what your program does not need.`,
);

export const NO_ROOM = refuse(
  'class-full',
  `This class has stored its ${SIZES.classHandInBytes / 1e6} MB of hand-ins. Tell your instructor, who can remove students or start a new class.`,
);

export function refereeFor(gameSet: GameSet, ruleset: string): Answer<Referee> {
  const referee = gameSet.findReferee(ruleset);
  const games = gameSet.referees.map((each) => each.ruleset.id).join(' or ');
  return referee
    ? accept(referee)
    : refuse('bad-message', `The game "${ruleset}" has no referee. Give ${games}.`);
}

/** The files in one form and order, so that the same ones have the same hash. */
export function filesOf({ files }: NewHandIn): Answer<Job['files']> {
  const names = new Set<string>();
  const folders = new Set(
    files.flatMap(({ name }) => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index))),
  );
  const kept: Job['files'][number][] = [];
  let bytes = 0;
  for (const { name, content, encoding } of files) {
    if (names.has(name) || folders.has(name))
      return refuse('bad-message', `The hand-in has two things called ${JSON.stringify(name)}.`);
    names.add(name);
    if (encoding && /[^\w+/=\s-]/.test(content))
      return refuse('bad-message', `The content of ${JSON.stringify(name)} is not base64.`);
    const decoded = Buffer.from(content, encoding ?? 'utf8');
    if ((bytes += decoded.length) > HAND_IN_SIZE.bytes) return TOO_LARGE;
    kept.push({ name, content: decoded.toString('base64') });
  }
  return accept(kept.sort((a, b) => (a.name < b.name ? -1 : 1)));
}
