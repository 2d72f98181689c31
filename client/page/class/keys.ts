import { recallAll } from '../memory.js';
import { asFailure } from '../server.js';

/** A game's link does not say which class it is in, so a refusal is met with each key that this browser holds. */
export async function withClassKeys<Value>(
  attempt: (key: string | undefined) => Promise<Value>,
): Promise<Value> {
  const keys = [
    ...recallAll('class').map(({ key }) => key),
    ...recallAll('student').map(({ token }) => token),
  ];
  for (let key: string | undefined; ; key = keys.shift()) {
    try {
      return await attempt(key);
    } catch (error) {
      if (keys.length === 0 || !['watching-off', 'seed-hidden'].includes(asFailure(error).code))
        throw error;
    }
  }
}
