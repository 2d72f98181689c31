import { useEffect } from 'preact/hooks';
import { isForgetful, recall, remember, type MyClass } from '../memory.js';
import { Waiting } from '../parts/page.js';
import { showAddress } from '../router.js';
import { client, useSession } from '../server.js';
import { addStyles } from '../styles/add-styles.js';
import labStyles from '../styles/lab.css' with { type: 'text' };
import projectorStyles from '../styles/projector.css' with { type: 'text' };
import styles from '../styles/teach.css' with { type: 'text' };
import { Lesson } from './lesson.js';
import { NewClass } from './new-class.js';

addStyles(styles + labStyles + projectorStyles);

const NO_KEY =
  "Only the instructor's secret link opens this page, or an assistant's. A link stops working once it is replaced or revoked. If the instructor's is lost, whoever runs the server can issue a new one with \"mazecast classes\".";

export function TeachView({ id }: { id: string }) {
  return id === '' ? <NewClass /> : <Teaching code={id.toUpperCase()} />;
}

/** Where storage fails, the tab's history can still carry the class over a reload. */
function keep(mine: MyClass): void {
  remember('class', mine, mine.code);
  if (isForgetful()) history.replaceState(mine, '');
}

function Teaching({ code }: { code: string }) {
  const { value: room, failure } = useSession(
    async (signal) => {
      const known = recall('class', code) ?? (history.state as MyClass | null) ?? undefined;
      // The key travels after "#", which no server or proxy sees, and leaves the address bar at once.
      const key = location.hash.slice(1) || (known?.key ?? 'none');
      showAddress(`teach/${code}${location.search}`);
      if (key === known?.key) keep(known);
      const monitored = await client.monitor(code, key, { signal });
      const isUnsaved = key === known?.key && known.isUnsaved === true;
      const isAssistant = monitored.joined.assistant !== undefined;
      // An instructor who tries an assistant's link must not lose their own.
      if (!isAssistant || !known || known.isAssistant)
        keep({ code, key, name: monitored.joined.name, isUnsaved, isAssistant });
      return monitored;
    },
    [code],
  );
  useEffect(() => {
    const known = recall('class', code);
    const isRevoked = known?.isAssistant === true && failure?.code === 'bad-key';
    if (known && (isRevoked || failure?.code === 'no-class'))
      remember('class', { ...known, isGone: true }, code);
  }, [failure]);
  if (room && !failure) return <Lesson room={room} classKey={room.request.key} />;
  return <Waiting problem={failure?.code === 'bad-key' && !room ? NO_KEY : failure?.message} />;
}
