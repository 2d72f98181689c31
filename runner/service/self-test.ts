// What a runner finds out about its machine before it takes a stranger's program.
import { join } from 'node:path';
import { Unusable } from '../basics/unusable.js';
import { confinedBuilder } from '../building/confined-builder.js';
import { launchesFromSource } from '../building/launches.js';
import { Scratch } from '../files/scratch.js';
import type { Builder } from '../languages/builder.js';
import type { Language } from '../languages/language.js';
import { LANGUAGES } from '../languages/list.js';
import { findSandbox } from '../running/bubblewrap.js';
import { viewWithout } from '../running/sandbox.js';
import { seccompFilter } from '../running/seccomp.js';

const ON_OTHER_SYSTEMS: Partial<Record<string, string>> = {
  win32:
    'On Windows, run "wsl --install", open Ubuntu, and install bubblewrap, Node, Mazecast and the compilers there. It must be WSL 2.',
  darwin: 'On a Mac, run the server in a virtual machine that has Linux.',
};

/** Each is run in the sandbox, and must succeed. */
const PROOFS = {
  'programs would get no seccomp filter': 'grep -q "^Seccomp:.2" /proc/self/status',
  'programs would run as root. Start Mazecast as an ordinary user, or install setpriv':
    '! grep -qE "^Uid:\\s0\\s" /proc/self/status',
  'programs would have a network': '[ "$(grep -c . /proc/net/route)" -le 1 ]',
};

/** It throws where strangers' programs must not be run. `warnings` say why a language is missing. */
export async function testMachine(hidden: readonly string[]) {
  const { obstacle } = findSandbox();
  if (obstacle !== undefined)
    throw noSandbox(`${obstacle} ${ON_OTHER_SYSTEMS[process.platform] ?? ''}`.trim());
  if (!seccompFilter())
    throw noSandbox('Its filter of system calls needs an x64 or arm64 processor.');
  await withBuilder(hidden, undefined, async ({ run, scratch }) => {
    const failure = await run(['/bin/sh', '-c', ':'], scratch.folder);
    if (failure) throw failure;
    for (const [fault, proof] of Object.entries(PROOFS))
      if (await run(['/bin/sh', '-c', proof], scratch.folder)) throw new Unusable(`${fault}.`);
  }).catch((error: unknown) => {
    throw error instanceof Unusable ? noSandbox(`Here, ${causeIn(error)}`) : error;
  });

  const faults = await Promise.all(LANGUAGES.map((language) => faultOf(language, hidden)));
  const languages = LANGUAGES.filter((_, index) => !faults[index]).map(({ name }) => name);
  const warnings = faults.flatMap((fault) => fault ?? []);
  if (languages.length === 0)
    throw new Unusable(`Hand-ins need at least one language.\n${warnings.join('\n')}`);
  return { languages, warnings };
}

function noSandbox(cause: string): Unusable {
  return new Unusable(`Hand-ins are strangers' programs, so they need a working sandbox. ${cause}`);
}

/** The first words of a message are about a hand-in, and there is none. */
function causeIn({ message, output = '' }: Unusable): string {
  return `${message.replace(/^It [^:]*: /, '')} ${output}`.trim();
}

async function faultOf({ name, smallest }: Language, hidden: readonly string[]) {
  try {
    await withBuilder(hidden, smallest, async (builder) => {
      const launch = await (await launchesFromSource(builder, '')).toTry[0]?.run();
      const failure =
        !launch || launch instanceof Unusable
          ? launch
          : await builder.run(launch.command, launch.cwd);
      if (failure) throw failure;
    });
    return undefined;
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    return `Hand-ins in ${name} cannot be run here: ${causeIn(error)}`;
  }
}

async function withBuilder(
  hidden: readonly string[],
  file: Language['smallest'] | undefined,
  use: (builder: Builder) => Promise<void>,
): Promise<void> {
  const scratch = new Scratch();
  try {
    if (file) scratch.put(join(scratch.folder, file.name), file.text);
    await use(await confinedBuilder({ scratch, view: viewWithout(hidden) }));
  } finally {
    scratch.remove();
  }
}
