// What the worker threads run. Arguments and results are copied, so they are plain data.
import { generateLevel } from '../../shared/engine/generate.js';
import { readLevel } from '../../shared/text/read-level.js';
import type { LevelFile } from '../../shared/text/read-level.js';
import { checkLevel } from '../../shared/text/report.js';

export function check({ name, files }: { name: string; files: readonly LevelFile[] }) {
  const reading = readLevel(name, files);
  return { level: reading.level, report: checkLevel(reading) };
}

export const generate = generateLevel;
