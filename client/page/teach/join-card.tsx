import { useState } from 'preact/hooks';
import type { MonitoredClass } from '../../sdk/index.js';
import { recall, remember } from '../memory.js';
import { Share } from '../parts/share.js';

const hostOf = (link: string): string => new URL(link).host;

/** A computer on several networks has several addresses, and only the instructor can tell which one the room reaches. */
export function JoinCard({ room }: { room: MonitoredClass }) {
  const { class: code, link, otherLinks = [] } = room.joined;
  const [host, setHost] = useState(recall('address'));
  const links = [link, ...otherLinks];
  const shown = links.find((each) => hostOf(each) === host) ?? link;
  const choose = (chosen: string): void => {
    remember('address', chosen);
    setHost(chosen);
  };
  return (
    <Share heading="Join with this code" code={code} link={shown}>
      {otherLinks.length > 0 && (
        <label class="hint">
          If the link does not open, try another address:{' '}
          <select
            value={hostOf(shown)}
            translate={false}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            {links.map((each) => (
              <option>{hostOf(each)}</option>
            ))}
          </select>
        </label>
      )}
    </Share>
  );
}
