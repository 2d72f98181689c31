import { expect } from 'chai';
import { finish, launch } from '../support/programs.js';

const tour = (...args) =>
  finish(launch(process.execPath, ['test/support/kit-under-fake-timers.js', ...args]));

describe('the test kit under fake timers', () => {
  for (const [library, moment] of [
    ['all but ticks', 'before the import'],
    ['everything', 'before the start'],
    ['everything', 'after the start'],
    ['node:test', 'before the start'],
  ]) {
    it(`plays, reconnects, restarts and closes with ${library} faked ${moment}`, async () => {
      const { status, stdout, stderr } = await tour(library, moment);
      expect([status, stdout], stderr).to.eql([0, 'Done.\n']);
    });
  }

  it('says what to do where it cannot find the real timers', async () => {
    const { status, stderr } = await tour('node:test', 'before the import');
    expect(stderr).to.contain('Import it first');
    expect(status).to.equal(1);
  });
});
