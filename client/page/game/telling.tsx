import type { ComponentChildren } from 'preact';
import {
  PLAYER,
  retellEvent,
  retellLastLine,
  withoutName,
} from '@mazecast/shared/engine/retelling';
import { describeEvent, type GameEvent, type GameView } from '@mazecast/shared/engine/scene';
import { Name } from '../parts/name.js';

/** Whose game it is, for somebody who is not playing it. */
export interface Other {
  readonly name?: string | undefined;
}

/** The words of a turn: to its player, or about `other`. */
export function tellingFor(other: Other | undefined) {
  const named = (text: string): ComponentChildren =>
    other?.name === undefined
      ? withoutName(text)
      : text.split(PLAYER).map((part, index) => [index > 0 && <Name text={other.name} />, part]);
  return {
    event: (event: GameEvent) => (other ? named(retellEvent(event)) : describeEvent(event)),
    lastLine: (view: GameView) => (other ? named(retellLastLine(view)) : view.info.at(-1)),
  };
}
