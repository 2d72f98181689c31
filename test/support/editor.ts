import { strToU8, zipSync } from 'fflate';

export const mazeText = (page) => page.getByLabel('Text of maze.txt');

/** The files of a dungeon that takes two steps on each floor, and a climb between them. */
export function towerOf(floors) {
  return Object.fromEntries(
    Array.from({ length: floors }, (_, index) => [
      `floor_${index + 1}`,
      `3 7\n#######\n#E ${index + 1 === floors ? 'X' : 'L'}#W#\n#######`,
    ]),
  );
}

export function openFile(page, name, content) {
  return page
    .getByLabel('Open files')
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
}

export async function openZip(page, name, files) {
  const entries = Object.entries(files).map(([file, text]) => [file, strToU8(text)]);
  await openFile(page, `${name}.zip`, zipSync(Object.fromEntries(entries)));
  await page.getByLabel('Text of floor_1').waitFor();
}
