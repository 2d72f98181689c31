import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'chai';
import { judgeAge, newestOfEachLine } from '../../scripts/node-releases.js';
import { folderWith } from '../support/cleanup.js';
import { finish, launch } from '../support/programs.js';

const runStep = (env) =>
  finish(launch(process.execPath, ['scripts/check-newest-node.js'], { env }));

/** A micromamba that offers `versions`, whose Node is an LTS if its version ends in 1. */
function fakeMicromamba(versions, failing = 'nothing') {
  const folder = folderWith({
    'search.json': JSON.stringify({ result: { pkgs: versions.map((version) => ({ version })) } }),
    micromamba: `#!/bin/sh
      case $1 in
        search) cat "$FAKE/search.json" ;;
        create) mkdir -p "$5/bin" && ln -s "$FAKE/node" "$5/bin/node" && ln -s node "$5/bin/npx" ;;
      esac`,
    node: `#!/bin/sh
      version=$(basename "\${0%/bin/*}")
      case "$version $1" in
        *1\\ --print) echo Name ;;
        *--print) echo ;;
        *) echo "$version $1" >>"$FAKE/log"; [ "$1" != ${failing} ] ;;
      esac`,
  });
  for (const name of ['micromamba', 'node']) chmodSync(join(folder, name), 0o755);
  return {
    env: { FAKE: folder, PATH: folder + delimiter + process.env.PATH },
    ran: () => readFileSync(join(folder, 'log'), 'utf8').trim().split('\n'),
  };
}

describe('the check on the newest Node', () => {
  it('says that it is skipped without micromamba', async () => {
    const { status, stdout } = await runStep({ PATH: folderWith() });
    expect(stdout).to.match(/^Skipped .* micromamba is not installed/);
    expect(status).to.equal(0);
  });

  it('checks the package on the newest version that calls itself an LTS', async () => {
    const { env, ran } = fakeMicromamba(['96.0.1', '97.0.1', '98.0.0', '99.0.0']);
    const { status, stdout, stderr } = await runStep(env);
    expect(status, stderr).to.equal(0);
    expect(stdout).to.contain('The checks pass on Node 97.0.1 (LTS Name).');
    expect(ran()).to.eql([
      '99.0.0 cli/mazecast.js',
      '99.0.0 mocha',
      '97.0.1 cli/mazecast.js',
      '97.0.1 mocha',
      '97.0.1 scripts/check-package.js',
    ]);
  });

  it('fails with a failing check, with no LTS, and with one that is past its end of life', async () => {
    for (const [versions, failing, reason] of [
      [['97.0.1'], 'scripts/check-package.js', '--from-git` failed on Node 97.0.1'],
      [['99.0.0'], undefined, 'conda-forge has no LTS'],
      [['18.0.1'], undefined, 'Node 18, whose life ended in April 2025'],
    ]) {
      const { status, stderr } = await runStep(fakeMicromamba(versions, failing).env);
      expect(stderr).to.contain(reason);
      expect(status).to.equal(1);
    }
  });

  it('orders versions by number, and leaves out release candidates', () => {
    const versions = ['9.9.0', '24.9.0', '24.16.0', '26.10.0', '26.8.2', '27.0.0rc1'];
    expect(newestOfEachLine(versions)).to.eql(['26.10.0', '24.16.0', '9.9.0']);
  });

  it('warns from the month after a later LTS was due', () => {
    expect(judgeAge(24, new Date('2026-10-31'))).to.equal(undefined);
    expect(judgeAge(24, new Date('2026-11-01'))).to.contain('due in October 2026');
    expect(() => judgeAge(24, new Date('2028-05-01'))).to.throw('ended in April 2028');
    expect(judgeAge(26, new Date('2027-10-31'))).to.equal(undefined);
    expect(judgeAge(26, new Date('2027-11-01'))).to.contain('due in October 2027');
  });
});
