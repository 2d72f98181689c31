// Usage: node kit-under-fake-timers.js LIBRARY MOMENT. It uses all of the built kit under a clock that
// never moves. That needs a process of its own, since the fakes would stop mocha too.
import assert from 'node:assert/strict';
import { mock } from 'node:test';
import FakeTimers from '@sinonjs/fake-timers';

const [library, moment] = process.argv.slice(2);
const LIBRARIES = {
  // Vitest, Jest and sinon are all built on this one. The last two fake ticks as well.
  'all but ticks': () =>
    FakeTimers.install({ toNotFake: ['nextTick', 'queueMicrotask'] }).uninstall,
  everything: () => FakeTimers.install().uninstall,
  'node:test': () => {
    mock.timers.enable();
    return () => mock.timers.reset();
  },
};
const globals = () => [setTimeout, setImmediate, queueMicrotask, process.nextTick, performance.now];
const before = globals();
let uninstall;
let hasUsersTimerFired = false;
function fakeIf(now) {
  if (now !== moment) return;
  uninstall = LIBRARIES[library]();
  setTimeout(() => (hasUsersTimerFired = true), 0);
}

fakeIf('before the import');
const { startTestServer } = await import('mazecast/testing');
fakeIf('before the start');
const server = await startTestServer({ timeoutMs: 20_000 });
fakeIf('after the start');

const player = await server.start('classic');
const spectator = await server.watch(player);
const tally = spectator.waitForNext('audience', ({ votes }) => votes.d === 1);
await spectator.vote('d');
await tally;
await server.start('random-dragon');
const socket = await server.socket();
assert.equal((await socket.request({ type: 'watch', game: player.id })).type, 'joined');

const line = await server.line({ delayMs: 5 });
const distant = await line.connect().start('classic');
line.cut();
assert.equal((await distant.move('d')).turn, 1);

const { code, key } = await server.client.api.createClass('Frozen');
await server.client.monitor(code, key);
await server.restart();
await player.move('d');
assert.equal((await spectator.boardAt(1)).turn, 1);
await assert.rejects(player.boardAt(9, { timeoutMs: 20 }), { code: 'timeout' });
line.stall();
await server.close();

uninstall();
assert.deepEqual(globals(), before);
assert.equal(hasUsersTimerFired, false);
console.log('Done.');
