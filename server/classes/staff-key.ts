import { newSecret } from '../basics/secrets.js';
import type { Store } from '../store/store.js';

const LOG = 'staff-key';

/** For a server that takes hand-ins, and was given no key. It is the one secret that is stored as it is, since each start prints it. */
export async function keptStaffKey(store: Store): Promise<string> {
  for (;;) {
    const [entry] = await store.read(LOG, 0, 1);
    if (entry !== undefined) return (JSON.parse(entry) as { key: string }).key;
    await store.append(LOG, 0, [JSON.stringify({ key: newSecret() })]);
  }
}
