import type { Guide } from '../../sdk/index.js';

export const ARROW_SIGNS: Partial<Record<string, string>> = { w: '↑', a: '←', s: '↓', d: '→' };

interface PadProps {
  readonly label: string;
  readonly commands: Guide['commands'];
  readonly disabled: boolean;
  readonly press: (key: string) => void;
  readonly votes: (key: string) => number;
}

/** The game's commands as buttons, for touch and for the mouse. */
export function Pad({ label, commands, disabled, press, votes }: PadProps) {
  return (
    <div class="pad" role="group" aria-label={label}>
      {commands.map(({ key, name }) => (
        <button class={`key-${key}`} disabled={disabled} onClick={() => press(key)}>
          <span aria-hidden={key in ARROW_SIGNS}>{ARROW_SIGNS[key] ?? name}</span>
          {key in ARROW_SIGNS && <span class="unseen">{name}</span>}{' '}
          <small>{key.toUpperCase()}</small>
          <Votes count={votes(key)} />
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
