import { recallAll } from '../memory.js';
import { asFailure } from '../server.js';

/** A game's link does not say which class it is in, so a refusal is met with each class key and student token that this browser holds. */
export async function withCredentials<Value>(
  attempt: (credential: string | undefined) => Promise<Value>,
): Promise<Value> {
  const credentials = [
    ...recallAll('class').map(({ key }) => key),
    ...recallAll('student').map(({ token }) => token),
  ];
  for (let credential: string | undefined; ; credential = credentials.shift()) {
    try {
      return await attempt(credential);
    } catch (error) {
      if (
        credentials.length === 0 ||
        !['watching-off', 'seed-hidden'].includes(asFailure(error).code)
      )
        throw error;
    }
  }
}
