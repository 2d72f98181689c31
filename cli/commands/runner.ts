import { Unusable } from '@mazecast/runner/basics/unusable';
import { workOnQueue } from '@mazecast/runner/service/queue-worker';
import { Service } from '@mazecast/runner/service/service';
import { connectRedis } from '@mazecast/server/store/redis/connection';
import { ACTIVE } from '@mazecast/server/store/redis/scripts';
import { causeOf } from '@mazecast/shared/basics/errors';
import { counted } from '@mazecast/shared/basics/text';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { QUEUE, QUEUE_PREFIX } from '@mazecast/shared/protocol/jobs';
import { Failure } from '../failure.js';
import { runnerSettings } from '../referee/runner-settings.js';
import { complain, say } from '../terminal/text.js';

interface Flags {
  readonly redis: string;
  readonly jobs?: number;
}

const RIGHTS = `ACL SETUSER runner on >PASSWORD ~${QUEUE_PREFIX}:* &*:${QUEUE_PREFIX}:* +@read +@write -@dangerous -scan -randomkey +eval +evalsha +multi +exec +publish +subscribe +unsubscribe +ping +select +info +client|setname`;
const REPEAT_MS = 10_000;

export async function run(gameSet: GameSet, flags: Flags): Promise<void> {
  const redis = await connectForQueue(flags.redis);
  try {
    const service = await Service.start(gameSet, await runnerSettings(gameSet, [], flags.jobs));
    for (const warning of service.warnings) complain(warning);
    await workOnQueue(redis, service, complainNowAndThen());
    const { checks, terminals, languages } = service.facts;
    say(
      `The runner is ready, with ${languages.join(', ')}. It takes ${counted(checks, 'hand-in')} and ${counted(terminals, 'terminal')} at once.`,
    );
  } catch (error) {
    redis.disconnect();
    throw error instanceof Unusable ? new Failure(error.message) : error;
  }
}

/** The first connection fails at once, and names the cause. The one that is kept waits out an outage, as BullMQ demands. */
async function connectForQueue(url: string) {
  const probe = await connectRedis(url, 'mazecast-runner');
  try {
    const { db = 0 } = probe.options;
    if (db > 0) await probe.select(db);
    await probe.eval('return redis.call("SCARD", KEYS[1])', 1, QUEUE.runners);
    await probe.publish(QUEUE.channel(db, 'server', 'probe'), '{}');
    if (
      await probe.exists(ACTIVE).then(
        () => true,
        () => false,
      )
    )
      complain(
        `This Redis user can reach every class and game, and a runner needs only the queue. Make one for it with:\n${RIGHTS}`,
      );
    return probe.duplicate({
      ...{ lazyConnect: false, enableOfflineQueue: true, maxRetriesPerRequest: null },
      ...{ autoResendUnfulfilledCommands: true, autoResubscribe: true },
    });
  } catch (error) {
    const cause = causeOf(error);
    const cure = cause.includes('NOPERM')
      ? `\nGive its user what a runner needs with:\n${RIGHTS}`
      : '';
    throw new Failure(`Cannot use the queue in Redis: ${cause}${cure}`);
  } finally {
    probe.disconnect();
  }
}

function complainNowAndThen(): (error: unknown) => void {
  let lastAt = -Infinity;
  return (error) => {
    if (performance.now() - lastAt < REPEAT_MS) return;
    lastAt = performance.now();
    complain(`The runner goes on after this fault: ${causeOf(error)}`);
  };
}
