// The files that were dropped or chosen, each read only when it is needed.
import { unzipSync } from 'fflate';
import { MazecastError } from '../../sdk/errors.js';
import { entriesOf } from '../parts/file-drop.js';
import { NEVER_NEEDED, type Listed } from './needed-files.js';

/** A folder's name ends in "/". */
export interface Readable extends Listed {
  read(): Promise<Uint8Array>;
}

const MOST_LISTED = 20_000;
const MOST_IN_ZIP = 200_000;

export const refusal = (message: string): MazecastError =>
  new MazecastError('bad-message', message);
export const isFile = ({ name }: Listed): boolean => !name.endsWith('/');
export const sizeOf = (files: readonly Listed[]): number =>
  files.reduce((sum, { size }) => sum + size, 0);

export function listChosen(files: readonly File[]): Readable[] {
  return files.map((file) => readable(file.webkitRelativePath || file.name, file));
}

/** The browser empties `transfer` once the event is over, so it is taken apart at once. `advice` is for too many files. */
export async function listDropped(transfer: DataTransfer, advice: string): Promise<Readable[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return listChosen([...transfer.files]);
  const found: Readable[] = [];
  for (const entry of entries) {
    if (entries.length > MOST_LISTED) throw refusal(`That holds very many files. ${advice}`);
    const name = entry.fullPath.slice(1);
    if (entry.isFile) {
      const file = await new Promise<File | undefined>((resolve) =>
        (entry as FileSystemFileEntry).file(resolve, () => resolve(undefined)),
      );
      if (file) found.push(readable(name, file));
    } else if (!NEVER_NEEDED.test(entry.name)) {
      found.push(readable(`${name}/`, new Blob()));
      entries.push(...(await entriesOf(entry as FileSystemDirectoryEntry)));
    }
  }
  return found;
}

/** It throws for a damaged zip, and an entry's `read` rejects if that is locked or damaged. */
export function listZip(bytes: Uint8Array): Readable[] {
  const found: Readable[] = [];
  unzipSync(bytes, {
    filter({ name, originalSize: size }) {
      if (found.length > MOST_IN_ZIP) throw new RangeError('it has too many entries');
      const read = (): Uint8Array => {
        const content = unzipSync(bytes, { filter: (entry) => entry.name === name })[name];
        if (content?.length !== size) throw new Error('it is locked or damaged');
        return content;
      };
      found.push({
        name: asWritten(name).replaceAll('\\', '/'),
        size,
        read: () => Promise.resolve().then(read),
      });
      return false;
    },
  });
  return found;
}

/** macOS and some course sites write names in UTF-8 without saying so, and fflate then takes each byte for a letter. */
function asWritten(name: string): string {
  if (/[^\0-\xff]/.test(name)) return name;
  const decoded = new TextDecoder().decode(Uint8Array.from(name, (letter) => letter.charCodeAt(0)));
  return decoded.includes('\ufffd') ? name : decoded;
}

function readable(name: string, file: Blob): Readable {
  const read = (): Promise<Uint8Array> =>
    file.arrayBuffer().then(
      (buffer) => new Uint8Array(buffer),
      () => {
        throw refusal(
          `${name} cannot be read. If it is in a zip or in the cloud, copy it to a folder first.`,
        );
      },
    );
  return { name, size: file.size, read };
}

export function base64Of(bytes: Uint8Array): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(',')[1] ?? '');
    reader.readAsDataURL(new Blob([new Uint8Array(bytes)]));
  });
}

export function bytesIn(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** A zip from an old system may have any bytes in its names. */
export async function forSending(name: string, bytes: Uint8Array) {
  return {
    name: name.replace(/\p{Cc}/gu, '_'),
    content: await base64Of(bytes),
    encoding: 'base64' as const,
  };
}
