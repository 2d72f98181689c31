import { LEVEL_LIMITS } from '@mazecast/shared/engine/level';
import { RULESETS } from '@mazecast/shared/games/rulesets';
import { decodeFile, LINE_END, SAVE_AS_TEXT } from '@mazecast/shared/levels/decode';
import { fileNameOf, isLevelFileName } from '@mazecast/shared/levels/file-names';
import { guessRuleset, noLevelFiles, tooManyBytes } from '@mazecast/shared/levels/read-level';
import { MazecastError } from '../../sdk/index.js';
import type { Draft } from '../memory.js';

/** A new level for each game that offers one. */
export const STARTERS = RULESETS.flatMap(({ starter, format }) => {
  if (!starter) return [];
  const files = [{ name: fileNameOf(format, 1), content: starter.text }];
  return { noun: starter.noun, draft: { name: `my-${starter.noun}`, files } };
});

/** Turns dropped or chosen files into text to edit. What is no part of a level is not even read. */
export async function draftFrom(all: readonly File[], folder: string | undefined): Promise<Draft> {
  const own = all.filter((file) => file.webkitRelativePath.split('/').length <= 2);
  const named = own.filter((file) => isLevelFileName(RULESETS, file.name));
  const chosen = named.length === 0 && own.length === 1 ? own : named;
  const [first] = chosen;
  if (!first) throw new MazecastError('no-level', noLevelFiles(RULESETS, '').message);
  if (chosen.reduce((sum, file) => sum + file.size, 0) > LEVEL_LIMITS.bytes)
    throw new MazecastError('too-large', tooManyBytes('').message);

  const files = [];
  for (const file of chosen.toSorted((a, b) =>
    a.name.localeCompare(b.name, 'en', { numeric: true }),
  )) {
    const text = decodeFile(new Uint8Array(await file.arrayBuffer()));
    const isDraftOfAnother =
      !text.ok &&
      /\.\w+$/.test(file.name) &&
      chosen.some(({ name }) => name !== file.name && stem(name) === stem(file.name));
    if (text.ok) files.push({ name: file.name, content: text.value.split(LINE_END).join('\n') });
    else if (!isDraftOfAnother)
      throw new MazecastError('bad-level', `${file.name}: ${text.message} ${SAVE_AS_TEXT}`);
  }
  const name = folder ?? first.webkitRelativePath.split('/').slice(0, -1).join('');
  return {
    name: (name || (named.length === 0 ? stem(first.name) : 'my-level')).slice(0, 64),
    files,
  };
}

function stem(name: string): string {
  return name.replace(/\.\w+$/, '');
}

/** The browser empties `transfer` once the event is over, so it is taken apart at once. */
export async function draftFromDrop(transfer: DataTransfer): Promise<Draft> {
  const files = [...transfer.files];
  const folder = transfer.items[0]?.webkitGetAsEntry();
  if (!folder?.isDirectory) return draftFrom(files, undefined);

  const reader = (folder as FileSystemDirectoryEntry).createReader();
  const found: File[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return draftFrom(found, folder.name);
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

/** A lone file follows its content, so that a floor can be pasted over a maze. */
export function withText(draft: Draft, index: number, content: string): Draft {
  const name = draft.files[index]?.name ?? '';
  const ruleset = guessRuleset(RULESETS, content);
  const isOtherGame =
    draft.files.length === 1 &&
    content.trim() !== '' &&
    isLevelFileName(RULESETS, name) &&
    !isLevelFileName([ruleset], name);
  return {
    ...draft,
    files: draft.files.with(index, {
      name: isOtherGame ? fileNameOf(ruleset.format, 1) : name,
      content,
    }),
  };
}
