// Takes out of a paper's files what the referee has no use for. A zip stays a zip, so that it is read as `mazecast mark` reads it.
import { zipSync } from 'fflate';
import { ARCHIVE, neededAmong, NEVER_NEEDED, SOURCE } from '../hand-in/needed-files.js';
import { fits } from '../hand-in/project.js';
import { isFile, listZip, type Readable } from '../hand-in/reading.js';

const PICTURE = /(^|\/)[^./][^/]*\.(png|jpe?g|gif|bmp|webp)$/i;
const MOST_LAYERS = 3;
const MOST_ZIPS = 20;
const LARGEST_ZIP = 200 * 2 ** 20;
/** A zip that is no larger is not worth packing again. */
const SMALL_ZIP = 64 * 1024;
/** The same files must give the same bytes, or a paper that is dropped again would lose its verdict. */
const FIXED_TIME = new Date(2000, 0, 1);

const holding = (name: string, bytes: Uint8Array): Readable => ({
  name,
  size: bytes.length,
  read: () => Promise.resolve(bytes),
});

export async function slimmed(
  all: readonly Readable[],
  layer = 0,
): Promise<{ needed: Readable[]; pictures: Readable[] }> {
  const own = all.filter(({ name }) => !name.split('/').some((step) => NEVER_NEEDED.test(step)));
  const pictures = own.filter(({ name }) => PICTURE.test(name));
  const zips = own
    .filter(({ name, size }) => layer < MOST_LAYERS && /\.zip$/i.test(name) && size <= LARGEST_ZIP)
    .slice(0, MOST_ZIPS);
  const files: Readable[] = [];
  for (const file of own) {
    const inner = zips.includes(file) ? await slimmedZip(file, layer) : undefined;
    pictures.push(...(inner?.pictures ?? []));
    files.push(inner?.zip ?? file);
  }
  const kept = new Set(neededAmong(files.filter(({ name }) => !PICTURE.test(name))));
  // Where there is no program, the referee says what there is.
  const isWorthNaming = ({ name }: Readable): boolean =>
    kept.size === 0 && !SOURCE.test(name) && !ARCHIVE.test(name);
  const names = files
    .filter(isWorthNaming)
    .slice(0, MOST_ZIPS)
    .map(({ name }) => holding(name, new Uint8Array()));
  return { needed: [...kept, ...names], pictures };
}

/** Undefined for one that is locked or damaged. That is sent as it is, and the referee says what is wrong. */
async function slimmedZip(zip: Readable, layer: number) {
  try {
    const { needed, pictures } = await slimmed(listZip(await zip.read()).filter(isFile), layer + 1);
    if (zip.size <= SMALL_ZIP || !fits(needed)) return { zip, pictures };
    const entries = await Promise.all(
      needed.map(async (file) => [file.name, await file.read()] as const),
    );
    return {
      zip: holding(zip.name, zipSync(Object.fromEntries(entries), { mtime: FIXED_TIME })),
      pictures,
    };
  } catch {
    return undefined;
  }
}
