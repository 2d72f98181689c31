import { MachineFault, Unusable } from '../basics/unusable.js';
import { Builder } from '../languages/builder.js';
import { LANGUAGES } from '../languages/list.js';
import { mend } from '../mending/mend.js';
import { standInFolder } from '../mending/windows-headers.js';
import { checkMachine } from '../running/breakdowns.js';
import { findProgramFile } from '../running/commands.js';
import { plainLines, tailOf } from '../running/display.js';
import { confined, type Confinement } from '../running/sandbox.js';
import { Terminal } from '../running/terminal.js';

const LIMITS = { seconds: 120, cpuSeconds: 60 };
const MEGABYTES = 2048;
/** A compiler may have a few threads for each core. */
const MOST_TASKS = 256;
const TOOLS = new Map(LANGUAGES.flatMap(({ tools }) => Object.entries(tools)));
const NOT_FOUND = /not found|No such file|not recognized/;
/** macOS has commands of these names that only offer to install the real ones. */
const PLACEHOLDER = /Unable to locate a Java Runtime|xcode-select: (note|error)|xcrun: error/;

/** Mends the copy, and gives what builds it. */
export async function confinedBuilder(confinement: Confinement): Promise<Builder> {
  const { scratch } = confinement;
  await mend(scratch);
  scratch.disk.reset();
  return new Builder(scratch, (command, cwd) => runStep(command, cwd, confinement), lackOf);
}

function lackOf(tool: string): MachineFault {
  const { platform } = process;
  const advice =
    TOOLS.get(tool)?.[platform === 'win32' || platform === 'darwin' ? platform : 'linux'];
  return new MachineFault(
    `${tool} is not installed, or is not on PATH. ${advice ?? ''}`.trim(),
    '',
  );
}

async function runStep(
  command: readonly string[],
  cwd: string,
  confinement: Confinement,
): Promise<Unusable | undefined> {
  const [{ scratch }, [tool = '']] = [confinement, command];
  if (TOOLS.has(tool) && !findProgramFile(tool, cwd)) return lackOf(tool);
  const setting = confined(command, cwd, confinement, MOST_TASKS);
  const env = { ...setting.env, CPATH: standInFolder(scratch) };
  const terminal = new Terminal({ ...setting, env, megabytes: MEGABYTES }, LIMITS);
  const output = await terminal.answer('', { untilExit: true });
  await terminal.stop();
  scratch.disk.check();
  checkMachine(output);
  const { text, status = 0, breakdown } = output;
  if (status === 0 && !breakdown) return undefined;
  const lines = plainLines(text).map((line) => scratch.withoutFolder(line));
  const words = lines
    .filter((line) => NOT_FOUND.test(line))
    .flatMap((line) => line.split(/[\s:']+/));
  const missing = words.find((word) => TOOLS.has(word) && !findProgramFile(word, cwd));
  if (missing !== undefined || PLACEHOLDER.test(text)) return lackOf(missing ?? tool);
  if (breakdown?.isHang)
    return new Unusable(`It does not build: the build ${breakdown.what}.`, tailOf(lines));
  // A compiler's first error is the one that matters.
  const first = Math.max(
    0,
    lines.findIndex((line) => /error|undefined reference|No such file/i.test(line)),
  );
  const isOutside = /\.\.\/\S+: No such file/.test(lines[first] ?? '');
  const advice = isOutside
    ? ' It needs a file from outside its folder: check the folder above.'
    : '';
  return new Unusable(`It does not build.${advice}`, tailOf(lines.slice(first, first + 20)));
}
