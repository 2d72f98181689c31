import { useEffect } from 'preact/hooks';
import { LEVEL_LIMITS } from '@mazecast/shared/engine/level';
import { RULESETS } from '@mazecast/shared/games/rulesets';
import { decodeFile, LINE_END, SAVE_AS_TEXT } from '@mazecast/shared/levels/decode';
import { isLevelFileName } from '@mazecast/shared/levels/file-names';
import type { Problem } from '@mazecast/shared/levels/problem';
import { noLevelFiles, tooManyBytes } from '@mazecast/shared/levels/read-level';
import type { LevelFile } from '@mazecast/shared/levels/read-level';
import { unzipLevel } from '@mazecast/shared/levels/zip';
import { MazecastError } from '../../sdk/index.js';
import type { Draft } from '../memory.js';
import { inFloorOrder } from './floors.js';
import type { Files } from './library.js';

export interface OpenedFiles extends Draft {
  /** A folder or a zip is a whole level. Loose files may be only some of its floors. */
  readonly isWhole: boolean;
}

/** Turns dropped or chosen files into text to edit. What is no part of a level is not even read. */
export async function openFiles(all: readonly File[], dropped?: string): Promise<OpenedFiles> {
  const folder = dropped ?? all[0]?.webkitRelativePath.split('/').slice(0, -1)[0];
  const own = all.filter((file) => file.webkitRelativePath.split('/').length <= 2);
  const named = own.filter((file) => isLevelFileName(RULESETS, file.name));
  // A file that was chosen by itself may have any name. One that only lies in a folder may not.
  const isLone = folder === undefined && named.length === 0 && own.length === 1;
  const chosen = isLone ? own : named;
  if (chosen.length === 0) throw new MazecastError('no-level', noLevelFiles(RULESETS, '').message);
  if (chosen.reduce((sum, file) => sum + file.size, 0) > LEVEL_LIMITS.bytes)
    throw new MazecastError('too-large', tooManyBytes('').message);

  const read = await Promise.all(
    chosen.map(async (file) => ({
      // A browser calls a second download "floor_1 (1).txt".
      name: isLone ? file.name.replace(/ ?\(\d+\)(?=(\.\w+)?$)/, '') : file.name,
      content: new Uint8Array(await file.arrayBuffer()),
    })),
  );
  const [lone] = isLone ? read : [];
  const zip = lone && unzipLevel(RULESETS, lone);
  if (zip && 'problem' in zip) throw refusal(zip.problem);
  return {
    name: folder ?? (lone ? stem(lone.name) : 'my-level'),
    files: decoded(zip?.files ?? read),
    isWhole: folder !== undefined || zip !== undefined,
  };
}

function decoded(files: readonly LevelFile[]): Files {
  const texts = files.flatMap(({ name, content }) => {
    const text = decodeFile(content);
    if (text.ok) return { name, content: text.value.split(LINE_END).join('\n') };
    const isDraftOfAnother =
      /\.\w+$/.test(name) &&
      files.some((other) => other.name !== name && stem(other.name) === stem(name));
    if (isDraftOfAnother) return [];
    throw refusal({ file: name, message: text.message, fix: SAVE_AS_TEXT });
  });
  if (texts.length > 0) return inFloorOrder(texts);
  throw new MazecastError('bad-level', `None of these files is plain text. ${SAVE_AS_TEXT}`);
}

function refusal({ file, message, fix }: Pick<Problem, 'file' | 'message' | 'fix'>): MazecastError {
  return new MazecastError('bad-level', `${file}: ${message} ${fix ?? ''}`);
}

function stem(name: string): string {
  return name.replace(/\.\w+$/, '');
}

/** The browser empties `transfer` once the event is over, so it is taken apart at once. */
export async function openDropped(transfer: DataTransfer): Promise<OpenedFiles> {
  const files = [...transfer.files];
  const folder = transfer.items[0]?.webkitGetAsEntry();
  if (!folder?.isDirectory) return openFiles(files);

  const reader = (folder as FileSystemDirectoryEntry).createReader();
  const found: File[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return openFiles(found, folder.name);
    for (const entry of entries.filter(
      ({ isFile, name }) => isFile && isLevelFileName(RULESETS, name),
    )) {
      found.push(
        await new Promise<File>((resolve, reject) =>
          (entry as FileSystemFileEntry).file(resolve, reject),
        ),
      );
    }
  }
}

/** The whole window takes the drop: a near miss would make the browser leave the page for the file. */
export function useFileDrop(dropped: (transfer: DataTransfer) => void): void {
  useEffect(() => {
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') dropped(event.dataTransfer);
    };
    const listening = new AbortController();
    for (const type of ['dragover', 'drop'] as const) addEventListener(type, handle, listening);
    return () => listening.abort();
  }, [dropped]);
}
