import { expect } from 'chai';
import { HAS_PROC } from '../../runner/running/processes.js';
import { Terminal } from '../../runner/running/terminal.js';
import { afterTest } from '../support/cleanup.js';
import { needs } from '../support/programs.js';

function answerOf(script) {
  const setting = { command: ['bash', '-c', script], cwd: '.', env: process.env };
  const terminal = new Terminal(setting, { seconds: 1, cpuSeconds: 60, megabytes: 1024 });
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

  const standStill = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

  it('does not blame a program for time in which the referee stood still', async () => {
    const answer = answerOf('echo ready; read key');
    standStill(1500);
    const { text, breakdown } = await answer;
    expect([text.trim(), breakdown]).to.eql(['ready', undefined]);
  });

  it('names the cap that a program broke while the referee stood still', async () => {
    const answer = answerOf('for n in {1..70}; do sleep 99 & done; wait');
    standStill(1500);
    expect((await answer).breakdown.what).to.equal('started more than 64 processes');
  });

  it('stops one that sleeps', async () => {
    expect((await answerOf('sleep 4; echo late')).breakdown.what).to.equal('hung for 1 seconds');
  });
});
