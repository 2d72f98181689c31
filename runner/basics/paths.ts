import { join, relative, sep } from 'node:path';

export const COURSE_FILE = 'mazecast-course.yaml';

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && join(folder, way) === join(path);
}
