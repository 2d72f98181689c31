import { join, relative, sep } from 'node:path';

export const COURSE_FILE = 'mazecast-course.yaml';

export const ARCHIVE = /\.(zip|7z|rar|tgz|tar(\.(gz|bz2|xz))?)$/i;

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && join(folder, way) === join(path);
}
