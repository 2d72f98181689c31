import { QUIT_COMMAND } from '@mazecast/shared/engine/guide';
import type { Guide } from '../../sdk/index.js';
import { useWindowEvent } from '../parts/window-event.js';

const ARROWS: Partial<Record<string, string>> = {
  ArrowUp: 'w',
  ArrowLeft: 'a',
  ArrowDown: 's',
  ArrowRight: 'd',
};
const MOVES = ['w', 'a', 's', 'd'];

/**
 * Moves go by where a key is, so that they form a cross on any layout. Other commands go by the
 * letter, or by position on a keyboard that has no such letter.
 */
export function commandOf(
  { key, code }: Pick<KeyboardEvent, 'key' | 'code'>,
  guide: Guide,
): string | undefined {
  const letter = key.toLowerCase();
  const position = /^Key([A-Z])$/.exec(code)?.[1]?.toLowerCase() ?? (code === '' ? letter : '');
  if (ARROWS[key]) return ARROWS[key];
  if (MOVES.includes(position)) return position;
  const isCommand = (candidate: string): boolean =>
    !MOVES.includes(candidate) && guide.commands.some((command) => command.key === candidate);
  // Any other letter goes to the server, which says what the keys are.
  return (
    [letter, position].find(isCommand) ??
    (/^[a-z]$/.test(letter) && !MOVES.includes(letter) ? letter : undefined)
  );
}

function isForSomethingElse(event: KeyboardEvent): boolean {
  const isTyping =
    event.target instanceof Element &&
    event.target.closest('textarea, select, input:not([type=checkbox], [type=range])') !== null;
  return (
    isTyping ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    document.querySelector('dialog[open]') !== null
  );
}

/** `handle` returns whether it has taken the key. Shortcuts, text fields and dialogs keep theirs. */
export function useKeys(handle: (event: KeyboardEvent) => boolean): void {
  useWindowEvent('keydown', (event) => {
    if (!isForSomethingElse(event) && handle(event)) event.preventDefault();
  });
}

/** For somebody else's game: a held key counts once, and none quits. Without `press`, no key is taken. */
export function useMoveKeys(guide: Guide, press: ((key: string) => void) | undefined): void {
  useKeys((event) => {
    const key = commandOf(event, guide);
    const isMove = key !== QUIT_COMMAND.key && guide.commands.some((each) => each.key === key);
    if (!press || !key || !isMove) return false;
    if (!event.repeat) press(key);
    return true;
  });
}
