import { Router } from 'express';
import { accept } from '@mazecast/shared/basics/result';
import type { Level } from '@mazecast/shared/engine/level';
import { writeLevel } from '@mazecast/shared/games/levels';
import { levelUpload } from '@mazecast/shared/protocol/bodies';
import type { LevelDetail, UploadedLevel } from '@mazecast/shared/protocol/bodies';
import type { Account } from '../../basics/account.js';
import type { Guard } from '../../basics/guard.js';
import { SIZES } from '../../basics/limits.js';
import { waitForThread } from '../../basics/main-thread.js';
import { brokenLevel } from '../../levels/catalog.js';
import type { Catalog } from '../../levels/catalog.js';
import { checkUpload } from '../../levels/checking.js';
import type { Uploads } from '../../levels/uploads.js';
import type { Workers } from '../../workers/workers.js';
import { readBody } from './body.js';
import type { BodyLimit } from './body.js';
import type { Responder } from './responder.js';

const UPLOAD_LIMIT = {
  bytes: SIZES.uploadBytes,
  message: 'The upload is too large: a level may have 1 MiB.',
};
/** A large upload costs more to check and to keep, so it counts as several. */
const BYTES_PER_UPLOAD = 50_000;

interface Parts {
  readonly catalog: Catalog;
  readonly uploads: Uploads;
  readonly workers: Workers;
  readonly guard: Guard;
}

export function levelRoutes(
  responder: Responder,
  { catalog, uploads, workers, guard }: Parts,
): Router {
  const list = responder.answering(async () => accept(await catalog.list()));

  const detail = responder.answering(async ({ id, account }) => {
    const found = await catalog.find(id);
    // Those who asked together have shared the look at the disk, and would all go on at once.
    await waitForThread(account);
    return found.ok
      ? accept<LevelDetail>({ id, ...found.value.level, files: filesOf(found.value.level) })
      : found;
  });

  const upload = responder.answering(async (call) => {
    const { account } = call;
    const body = await readBody(call, levelUpload, {
      ...UPLOAD_LIMIT,
      charge: uploadCharger(guard, account),
    });
    if (!body.ok) return body;

    const files = body.value.files.map(({ name, content, encoding }) => ({
      name,
      content: encoding === 'base64' ? new Uint8Array(Buffer.from(content, 'base64')) : content,
    }));
    const { level, report } = await checkUpload(
      workers,
      account,
      body.value.name ?? 'uploaded',
      files,
    );
    if (!level) return { ...report, ...brokenLevel(report.errors) };
    await waitForThread(account);
    const id = await uploads.save(level);
    call.response.status(201);
    return accept<UploadedLevel>({ id, link: `${call.shareUrl}/level/${id}`, ...report });
  });

  return Router().get('/', list).post('/', upload).get('/:id', detail);
}

/** An upload counts once when it begins, and again with each 50 KB. */
function uploadCharger(guard: Guard, account: Account): BodyLimit['charge'] {
  let [received, charged] = [0, 0];
  return (bytes) => {
    const due = Math.ceil((received += bytes) / BYTES_PER_UPLOAD) - charged;
    charged += due;
    return due > 0 ? guard.refuseUpload(account, due) : undefined;
  };
}

const written = new WeakMap<Level['floors'], LevelDetail['files']>();

/** Shared by all who ask, since a slow reader holds them for as long as it likes. */
function filesOf(level: Level): LevelDetail['files'] {
  const files = written.get(level.floors) ?? writeLevel(level);
  written.set(level.floors, files);
  return files;
}
