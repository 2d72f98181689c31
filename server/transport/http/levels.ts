import { Router } from 'express';
import { accept } from '@mazecast/shared/basics/result';
import { levelUpload } from '@mazecast/shared/protocol/bodies';
import type { LevelDetail, UploadedLevel } from '@mazecast/shared/protocol/bodies';
import { writeLevel } from '@mazecast/shared/levels/write-level';
import { brokenLevel } from '../../levels/catalog.js';
import { SIZES } from '../../basics/limits.js';
import type { Services } from '../../main/services.js';
import { answering } from './answers.js';
import { readBody } from './body.js';

const UPLOAD_LIMIT = {
  bytes: SIZES.uploadBytes,
  message: 'The upload is too large: a level may have 1 MiB.',
};
/** A large upload costs more to check and to keep, so it counts as several. */
const BYTES_PER_UPLOAD = 50_000;

export function levelRoutes(services: Services): Router {
  const { catalog, uploads, workers, guard } = services;
  const list = answering(services, async () => accept(await catalog.list()));

  const detail = answering(services, async ({ id }) => {
    const found = await catalog.find(id);
    return found.ok
      ? accept<LevelDetail>({ id, ...found.value.level, files: writeLevel(found.value.level) })
      : found;
  });

  const upload = answering(services, async (call) => {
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
