import { accept, refuse } from '@mazecast/shared/basics/result';
import type { Level } from '@mazecast/shared/engine/level';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { writeLevel } from '@mazecast/shared/games/levels';
import { whyBadEditions } from '@mazecast/shared/games/options';
import type { LevelDetail } from '@mazecast/shared/protocol/bodies';
import type { Caller } from '../../basics/caller.js';
import type { Guard } from '../../basics/guard.js';
import { SIZES } from '../../basics/limits.js';
import { waitForThread } from '../../basics/main-thread.js';
import { brokenLevel, type Catalog } from '../../levels/catalog.js';
import { checkUpload } from '../../levels/checking.js';
import type { Uploads } from '../../levels/uploads.js';
import type { Workers } from '../../workers/workers.js';
import type { BodyLimit } from './body.js';
import type { Handlers } from './handlers.js';

const UPLOAD_LIMIT = {
  bytes: SIZES.uploadBytes,
  message: 'The upload is too large: a level may have 1 MiB.',
};
/** A large upload costs more to check and to keep, so it counts as several. */
const BYTES_PER_UPLOAD = 50_000;

interface Parts {
  readonly gameSet: GameSet;
  readonly catalog: Catalog;
  readonly uploads: Uploads;
  readonly workers: Workers;
  readonly guard: Guard;
}

export function levelHandlers({ gameSet, catalog, uploads, workers, guard }: Parts) {
  return {
    listLevels: async () => accept(await catalog.list()),

    async getLevel({ id, account }) {
      const found = await catalog.find(id);
      // Those who asked together have shared the look at the disk, and would all go on at once.
      await waitForThread(account);
      return found.ok
        ? accept({ id, ...found.value.level, files: filesOf(gameSet, found.value.level) })
        : found;
    },

    async uploadLevel(call, readBody) {
      const body = await readBody({ ...UPLOAD_LIMIT, charge: uploadCharger(guard, call) });
      if (!body.ok) return body;

      const files = body.value.files.map(({ name, content, encoding }) => ({
        name,
        content: encoding === 'base64' ? new Uint8Array(Buffer.from(content, 'base64')) : content,
      }));
      const { name = 'uploaded', editions = gameSet.editions } = body.value;
      const fault = whyBadEditions(gameSet, editions);
      if (fault) return refuse('bad-message', `Bad request: "editions": ${fault}`);
      const { level, report } = await checkUpload(workers, call, name, files, editions);
      if (!level) return { ...report, ...brokenLevel(report.errors) };
      await waitForThread(call.account);
      const id = await uploads.save(level);
      return accept({ id, link: `${call.shareUrl}/level/${id}`, ...report });
    },
  } satisfies Partial<Handlers>;
}

/** An upload counts once when it begins, and again with each 50 KB. */
function uploadCharger(guard: Guard, caller: Caller): BodyLimit['charge'] {
  let [received, charged] = [0, 0];
  return (bytes) => {
    const due = Math.ceil((received += bytes) / BYTES_PER_UPLOAD) - charged;
    charged += due;
    return due > 0 ? guard.refuseUpload(caller, due) : undefined;
  };
}

const written = new WeakMap<Level['floors'], LevelDetail['files']>();

/** Shared by all who ask, since a slow reader holds them for as long as it likes. */
function filesOf(gameSet: GameSet, level: Level): LevelDetail['files'] {
  const files = written.get(level.floors) ?? writeLevel(gameSet, level);
  written.set(level.floors, files);
  return files;
}
