import { Unusable } from '../basics/unusable.js';
import type { Scratch } from '../files/scratch.js';
import { Builder } from '../languages/builder.js';
import { plainLines, tailOf } from '../running/display.js';
import { confined, type Confinement } from '../running/sandbox.js';
import { Terminal } from '../running/terminal.js';

const LIMITS = { seconds: 120, cpuSeconds: 60 };
const MEGABYTES = 2048;
const NOT_FOUND = /(execvp (\S+): No such file|nice: .(\S+?).: No such file)/;

export function confinedBuilder(scratch: Scratch, confinement: Confinement): Builder {
  return new Builder(scratch, (command, cwd) => runStep(command, cwd, scratch, confinement));
}

/** A makefile that goes on to run the game is stopped when that waits for a key. */
async function runStep(
  command: readonly string[],
  cwd: string,
  scratch: Scratch,
  confinement: Confinement,
): Promise<Unusable | undefined> {
  const terminal = new Terminal(
    { ...confined(command, cwd, confinement), megabytes: MEGABYTES },
    LIMITS,
  );
  const { text, status = 0, breakdown } = await terminal.answer('', { untilExit: true });
  await terminal.stop();
  if (status === 0 && !breakdown) return undefined;
  const lines = plainLines(text.replaceAll(`${scratch.folder}/`, ''));
  if (NOT_FOUND.test(lines[0] ?? ''))
    return new Unusable(
      `It cannot be built here, because ${command[0] ?? ''} is not installed.`,
      '',
    );
  // A compiler's first error is the one that matters.
  const first = Math.max(
    0,
    lines.findIndex((line) => /error|undefined reference/i.test(line)),
  );
  const isOutside = /\.\.\/\S+: No such file/.test(lines[first] ?? '');
  const advice = isOutside
    ? ' It needs a file from outside its folder: check the folder above.'
    : '';
  return breakdown?.isHang
    ? new Unusable(`It does not build: the build ${breakdown.what}.`, tailOf(lines))
    : new Unusable(`It does not build.${advice}`, tailOf(lines.slice(first, first + 20)));
}
