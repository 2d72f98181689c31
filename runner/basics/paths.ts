import { join, relative, sep } from 'node:path';

export const COURSE_FILE = 'mazecast-course.yaml';
/** Notepad adds ".txt", and Windows then hides it. */
export const COURSE_FILE_AS_SAVED = /^mazecast-course(\.ya?ml|(\.ya?ml)?\.txt)$/i;

export const ARCHIVE = /\.(zip|7z|rar|tgz|tar(\.(gz|bz2|xz))?)$/i;

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && join(folder, way) === join(path);
}
