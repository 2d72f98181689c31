import { accept } from '@mazecast/shared/basics/result';
import type { Answer } from '../../basics/failures.js';
import type { Guard } from '../../basics/guard.js';
import { SIZES } from '../../basics/limits.js';
import { wishesIn } from '../delivery/wishes.js';
import type { Errand, PollingServer } from '../polling/polling-server.js';
import type { Handlers } from './handlers.js';
import type { Call } from './responder.js';

/** These count against their connection, as frames do, and not against the requests of a whole school's address. */
export const TRAFFIC_PATHS = ['/connection/send', '/connection/fetch'];

const SENDING_LIMIT = {
  bytes: SIZES.sendingBytes,
  message: `The messages of one request may have ${SIZES.sendingBytes} bytes.`,
};

export function connectionHandlers(polling: PollingServer, guard: Guard) {
  const keyOf = ({ credential = '' }: Call): string => credential;
  const run = async ({ account }: Call, errand: Errand): Promise<Answer<string>> => {
    const answer = await polling.run(errand);
    const isStray = !answer.ok && answer.code === 'no-connection';
    return (isStray ? guard.refuseRequest(account) : undefined) ?? answer;
  };
  const done = (answer: Answer<string>) => (answer.ok ? accept({}) : answer);

  return {
    openConnection({ account, shareUrl, request }) {
      const key = polling.open(account.address, shareUrl, wishesIn(request.url));
      return Promise.resolve(key.ok ? accept({ key: key.value }) : key);
    },

    async sendMessages(call, readBody) {
      const body = await readBody(SENDING_LIMIT);
      return body.ok
        ? done(await run(call, { kind: 'send', key: keyOf(call), ...body.value }))
        : body;
    },

    async fetchMessages(call, readBody) {
      const body = await readBody();
      if (!body.ok) return body;
      const key = keyOf(call);
      // A tab that is closed says nothing but this.
      const leave = (): void => void polling.run({ kind: 'close', key }).catch(() => undefined);
      call.response.type('text').once('close', leave);
      return run(call, { kind: 'fetch', key, ...body.value }).finally(() =>
        call.response.off('close', leave),
      );
    },

    closeConnection: async (call) => done(await polling.run({ kind: 'close', key: keyOf(call) })),
  } satisfies Partial<Handlers>;
}
