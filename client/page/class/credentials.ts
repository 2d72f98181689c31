import type { MazecastError } from '../../sdk/index.js';
import { recallAll } from '../memory.js';
import { asFailure } from '../server.js';
import { myStudents } from './my-students.js';

/** A game's link does not say which class it is in, so a refusal is met with each class key and student token that this browser holds. */
export async function withCredentials<Value>(
  attempt: (credential: string | undefined) => Promise<Value>,
): Promise<Value> {
  const credentials = [
    ...recallAll('class').flatMap(({ key, isGone }) => (isGone ? [] : key)),
    ...myStudents().map(({ token }) => token),
  ];
  let removal: MazecastError | undefined;
  for (let credential: string | undefined; ; credential = credentials.shift()) {
    try {
      return await attempt(credential);
    } catch (error) {
      const failure = asFailure(error);
      if (failure.code === 'removed') removal = failure;
      else if (!['watching-off', 'seed-hidden'].includes(failure.code)) throw error;
      if (credentials.length === 0) throw removal ?? error;
    }
  }
}
