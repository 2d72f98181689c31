import { useEffect, useRef } from 'preact/hooks';
import { PAPER_SIZE } from '@mazecast/shared/protocol/constants';
import type { Paper } from '../../sdk/index.js';
import type { Pass } from '../hand-in/loading.js';
import { base64Of, bytesIn, type Readable } from '../hand-in/reading.js';
import { Problem } from '../parts/page.js';
import { useLoaded } from '../server.js';
import { api } from '../whole-api.js';

const SMALL_BYTES = 100_000;
const LARGEST_BYTES = 30_000_000;
const MOST_BYTES = 400_000;
const LONGEST_SIDE = 1400;

/** A phone's photo of a screen has megabytes. One that this browser cannot read is left out. */
export async function shrunk(
  all: readonly Readable[],
): Promise<{ name: string; content: string }[]> {
  const pictures = [];
  for (const file of all
    .filter(({ size }) => size <= LARGEST_BYTES)
    .slice(0, PAPER_SIZE.pictures)) {
    const bytes = await file
      .read()
      .then(smaller)
      .catch(() => undefined);
    if (bytes && bytes.length <= MOST_BYTES)
      pictures.push({ name: file.name, content: await base64Of(bytes) });
  }
  return pictures;
}

async function smaller(bytes: Uint8Array): Promise<Uint8Array> {
  if (bytes.length <= SMALL_BYTES) return bytes;
  const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const canvas = new OffscreenCanvas(
    Math.ceil(picture.width * scale),
    Math.ceil(picture.height * scale),
  );
  canvas.getContext('2d')?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return new Uint8Array(
    await (await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.6 })).arrayBuffer(),
  );
}

export function Screenshots({ pass, paper }: { pass: Pass; paper: Paper }) {
  const { value, failure } = useLoaded(
    (signal) => api.paperPictures(pass.code, pass.key, paper.id, { signal, timeoutMs: 60_000 }),
    [paper.handIn],
  );
  return (
    <section class="card">
      <h2>Screenshots</h2>
      <Problem failure={failure} />
      {value?.pictures.map((each) => (
        <Picture {...each} />
      ))}
    </section>
  );
}

/** On a canvas, a student's file can only ever be pixels. */
function Picture({ name, content }: { name: string; content: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { value: picture, failure } = useLoaded(
    () => createImageBitmap(new Blob([bytesIn(content)])),
    [content],
  );
  useEffect(() => {
    if (picture) canvas.current?.getContext('2d')?.drawImage(picture, 0, 0);
    return () => picture?.close();
  }, [picture]);
  return (
    <figure>
      <figcaption translate={false}>{name}</figcaption>
      {failure && <p class="hint">This picture is damaged.</p>}
      {picture && (
        <canvas
          ref={canvas}
          role="img"
          aria-label={name}
          width={picture.width}
          height={picture.height}
        />
      )}
    </figure>
  );
}
