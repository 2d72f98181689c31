import { loadGames, setEditions } from '../games.js';
import { recallAll } from '../memory.js';
import { api } from '../server.js';

const PATIENCE_MS = 3000;

/** Has the editor follow the course file of this browser's class, and gives that class's name. Otherwise it follows the server's. */
export async function followClass(signal: AbortSignal): Promise<string | undefined> {
  const [student] = recallAll('student').sort((a, b) => b.at - a.at);
  const taught = recallAll('class').filter(({ isGone }) => !isGone);
  const keys = [...(student ? [{ code: student.code, key: student.token }] : []), ...taught];
  const all = await Promise.all(
    keys.map(({ code, key }) =>
      api.classFacts(code, { key, signal, timeoutMs: PATIENCE_MS }).catch(() => undefined),
    ),
  );
  const { editions, name } = all.find((facts) => facts?.editions) ?? {};
  await loadGames();
  if (editions) setEditions(editions);
  return name;
}
