import { asFailure } from '../server.js';

const RETRY_MS = 2000;
const PASSING = ['unreachable', 'timeout', 'store-away', 'busy', 'too-fast'];

/** Sends until the server takes it or refuses it for good. `delayed` is given a sentence after each try that fails. */
export async function persisting<Value>(
  send: () => Promise<Value>,
  delayed: (why: string) => void,
): Promise<Value> {
  for (;;) {
    try {
      return await send();
    } catch (error) {
      const { code, message } = asFailure(error);
      if (!PASSING.includes(code)) throw error;
      delayed(
        `${code === 'unreachable' ? 'The server cannot be reached.' : message} Keep this page open, and it is tried again.`,
      );
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
