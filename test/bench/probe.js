// Loaded into each server before its own code, to report what the process has used.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  // Colyseus would announce itself over this channel.
  const send = process.send.bind(process);
  process.send = () => true;
  process.on('disconnect', () => process.exit());
  // The channel must not keep a server alive that has been told to stop.
  process.once('SIGTERM', () => process.channel.unref());
  process.on('message', ({ command }) => {
    if (command === 'memory') for (let pass = 0; pass < 3; pass++) globalThis.gc();
    const { user, system } = process.cpuUsage();
    const { heapUsed, external, rss } = command === 'memory' ? process.memoryUsage() : {};
    const peak = process.resourceUsage().maxRSS * 1024;
    send({ value: { cpu: user + system, held: heapUsed + external, rss, peak } });
  });
}
