// Checks the package on the newest LTS of Node that conda-forge has, and on any Node that is newer still.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { judgeAge, majorOf, newestOfEachLine } from './node-releases.js';

const STDIO = ['ignore', 'pipe', 'inherit'];
const CHANNEL = ['--override-channels', '--channel', 'conda-forge'];
/** These need the checkout's last build, and take seconds. */
const QUICK_CHECKS = [
  ['node', 'cli/mazecast.js', 'test', '--shipped'],
  // Node 20 takes another way through this code, so the usual run of the tests does not cover it.
  [
    'npx',
    'mocha',
    '--reporter=dot',
    '--grep=@long',
    '--invert',
    'test/server/upgrade-offers.test.ts',
  ],
];
/** An install from git builds, packs and unpacks a tarball, so it covers both ways in half the time. */
const PACKAGE_CHECK = ['node', 'scripts/check-package.js', '--from-git'];

if (spawnSync('micromamba', ['--version']).error?.code === 'ENOENT') {
  console.log('Skipped the checks on the newest LTS of Node, since micromamba is not installed.');
} else {
  const scratch = mkdtempSync(join(tmpdir(), 'mazecast-node-'));
  try {
    checkDownToLts(scratch);
  } catch (error) {
    console.error(`The checks on the newest Node failed: ${error.message}`);
    process.exitCode = 1;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** A version's number does not say whether it is an LTS, so each one is installed and asked. */
function checkDownToLts(scratch) {
  const { pkgs } = JSON.parse(read('micromamba', 'search', '--json', ...CHANNEL, 'nodejs')).result;
  const versions = newestOfEachLine(pkgs.map(({ version }) => version));
  for (const version of versions) {
    const prefix = join(scratch, version);
    read(
      'micromamba',
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      ...CHANNEL,
      `nodejs==${version}`,
    );
    const bin = join(prefix, 'bin');
    const lts = read(join(bin, 'node'), '--print', 'process.release.lts ?? ""').trim();
    if (lts) {
      const warning = judgeAge(majorOf(version), new Date());
      check(`Node ${version} (LTS ${lts})`, bin, [...QUICK_CHECKS, PACKAGE_CHECK]);
      if (warning) console.log(warning);
      return;
    }
    if (version === versions[0]) check(`Node ${version} (no LTS)`, bin, QUICK_CHECKS);
  }
  throw new Error('conda-forge has no LTS of Node.');
}

function check(name, bin, commands) {
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH };
  console.log(`Checking on ${name}.`);
  for (const [program, ...args] of commands) {
    const { status, stdout, error } = spawnSync(join(bin, program), args, {
      env,
      stdio: STDIO,
      encoding: 'utf8',
    });
    if (status === 0) continue;
    // Only now, so that nobody takes these counts for those of the whole run.
    console.log(error?.message ?? stdout);
    throw new Error(`\`${[program, ...args].join(' ')}\` failed on ${name}.`);
  }
  console.log(`The checks pass on ${name}.`);
}

function read(program, ...args) {
  return execFileSync(program, args, {
    encoding: 'utf8',
    stdio: STDIO,
    maxBuffer: 2 ** 26,
    timeout: 600_000,
  });
}
