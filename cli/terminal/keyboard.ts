import { emitKeypressEvents, type Key } from 'node:readline';
import { DIRECTIONS } from '@mazecast/shared/engine/grid';
import { latinKey } from './layouts.js';

export function isInteractive(): boolean {
  return process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb';
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Gives single keys in lower case, with arrows and other alphabets as the letters that they stand for.
 * Returns the function that puts the terminal back.
 */
export function readKeys(pressed: (key: string) => void, interrupted: () => void): () => void {
  const { stdin } = process;
  const onKey = (text: string | undefined, key: Key): void => {
    if (key.ctrl && (key.name === 'c' || key.name === 'd')) return interrupted();
    const typed = DIRECTIONS.find(({ name }) => name === key.name)?.key ?? text?.toLowerCase();
    if (typed === undefined || key.ctrl) return;
    // Only a real "y" says yes: the Russian word for no begins with the letter on that key.
    pressed(latinKey(typed) === 'y' ? typed : latinKey(typed));
  };
  emitKeypressEvents(stdin);
  stdin.setRawMode(true).on('keypress', onKey).resume();
  for (const signal of SIGNALS) process.on(signal, interrupted);
  return () => {
    stdin.off('keypress', onKey).setRawMode(false).pause();
    for (const signal of SIGNALS) process.off(signal, interrupted);
  };
}
