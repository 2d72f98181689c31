import { expect } from 'chai';
import { HAS_PROC } from '../../runner/running/processes.js';
import { Terminal } from '../../runner/running/terminal.js';
import { afterTest } from '../support/cleanup.js';
import { needs } from '../support/programs.js';

function answerOf(script) {
  const setting = { command: ['bash', '-c', script], cwd: '.', env: process.env, megabytes: 1024 };
  const terminal = new Terminal(setting, { seconds: 1, cpuSeconds: 60 });
  afterTest(() => terminal.stop());
  return terminal.answer('');
}

describe('the time limit of an answer', () => {
  needs(HAS_PROC, 'These tests need Linux.');

  it('waits for a program that is still at work, as one on a busy machine is', async () => {
    const { text, breakdown } = await answerOf('until [ $SECONDS -ge 3 ]; do :; done; echo ready');
    expect([text.trim(), breakdown]).to.eql(['ready', undefined]);
  });

  it('lets one that worked overtime pause for a moment before it ends', async () => {
    const script = 'until [ $SECONDS -ge 3 ]; do :; done; sleep 0.1; echo ready';
    const { text, breakdown } = await answerOf(script);
    expect([text.trim(), breakdown]).to.eql(['ready', undefined]);
  });

  it('stops one that sleeps', async () => {
    expect((await answerOf('sleep 4; echo late')).breakdown.what).to.equal('hung for 1 seconds');
  });
});
