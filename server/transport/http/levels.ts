import { Router } from 'express';
import { accept } from '@mazecast/shared/basics/result';
import { writeLevel } from '@mazecast/shared/games/levels';
import { levelUpload } from '@mazecast/shared/protocol/bodies';
import type { LevelDetail, UploadedLevel } from '@mazecast/shared/protocol/bodies';
import type { Guard } from '../../basics/guard.js';
import { SIZES } from '../../basics/limits.js';
import { brokenLevel } from '../../levels/catalog.js';
import type { Catalog } from '../../levels/catalog.js';
import type { Uploads } from '../../levels/uploads.js';
import type { Workers } from '../../workers/workers.js';
import { readBody } from './body.js';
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

  const detail = responder.answering(async ({ id }) => {
    const found = await catalog.find(id);
    return found.ok
      ? accept<LevelDetail>({ id, ...found.value.level, files: writeLevel(found.value.level) })
      : found;
  });

  const upload = responder.answering(async (call) => {
    const body = await readBody(call, levelUpload, UPLOAD_LIMIT);
    if (!body.ok) return body;
    const bytes = body.value.files.reduce((sum, { content }) => sum + content.length, 1);
    const refusal = guard.refuseUpload(call.address, Math.ceil(bytes / BYTES_PER_UPLOAD));
    if (refusal) return refusal;

    const files = body.value.files.map(({ name, content, encoding }) => ({
      name,
      content: encoding === 'base64' ? new Uint8Array(Buffer.from(content, 'base64')) : content,
    }));
    const { level, report } = await workers.run('check', {
      name: body.value.name ?? 'uploaded',
      files,
    });
    if (!level) return { ...report, ...brokenLevel(report.errors) };
    const id = await uploads.save(level);
    call.response.status(201);
    return accept<UploadedLevel>({ id, link: `${call.shareUrl}/level/${id}`, ...report });
  });

  return Router().get('/', list).post('/', upload).get('/:id', detail);
}
