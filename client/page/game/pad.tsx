import { QUIT_COMMAND } from '@mazecast/shared/engine/guide';
import type { Guide } from '../../sdk/index.js';

export const ARROW_SIGNS: Partial<Record<string, string>> = { w: '↑', a: '←', s: '↓', d: '→' };

/** The moves are the same in every game, and have fixed places. */
const placeOf = (key: string): string => (key in ARROW_SIGNS ? `key-${key}` : 'key-own');

interface PadProps {
  readonly label: string;
  readonly commands: Guide['commands'];
  readonly disabled: boolean;
  readonly press: (key: string) => void;
  /** The other keys are disabled. */
  readonly allowed?: readonly string[] | undefined;
  readonly votes?: (key: string) => number;
  /** On a ballot: this spectator's vote, or null. */
  readonly chosen?: string | null;
}

/** The game's commands as buttons, for touch and for the mouse. Quitting is kept away from them. */
export function Pad({ label, commands, disabled, press, allowed, votes, chosen }: PadProps) {
  return (
    <div class="pad" role="group" aria-label={label}>
      {commands
        .filter(({ key }) => key !== QUIT_COMMAND.key)
        .map(({ key, name }) => (
          <button
            class={placeOf(key)}
            disabled={disabled || allowed?.includes(key) === false}
            aria-pressed={chosen === undefined ? undefined : chosen === key}
            onClick={() => press(key)}
          >
            <span aria-hidden={key in ARROW_SIGNS}>{ARROW_SIGNS[key] ?? name}</span>
            {key in ARROW_SIGNS && <span class="unseen">{name}</span>}{' '}
            <small translate={false}>{key.toUpperCase()}</small>
            <Votes count={votes?.(key) ?? 0} />
          </button>
        ))}
    </div>
  );
}

function Votes({ count }: { count: number }) {
  return count === 0 ? null : (
    <span class="votes">
      {count}
      <span class="unseen">{count === 1 ? ' vote' : ' votes'}</span>
    </span>
  );
}
