import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '@mazecast/server/basics/paths';
import { Failure } from '../failure.js';
import { writeText } from '../files.js';
import { say } from '../terminal/text.js';

export function writeStarter(language: string, folder = `${language}-bot`): void {
  const source = join(PACKAGE_ROOT, 'examples', 'starters', language);
  for (const name of readdirSync(source)) {
    const path = join(folder, name);
    if (existsSync(path))
      throw new Failure(`${path} is there already. Choose another folder with --out.`);
    writeText(path, readFileSync(join(source, name), 'utf8'));
    say(`Wrote ${path}. Its function "choose" is yours to improve.`);
  }
  const argument = /^[\w./-]+$/.test(folder) ? folder : JSON.stringify(folder);
  say(`Watch it play with: mazecast bot first-maze --program ${argument}`);
  say(`Measure it with:    mazecast bot first-maze --program ${argument} --games 20`);
}
