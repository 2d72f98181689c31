import { directionOf } from '@mazecast/shared/engine/grid';
import { QUIT_COMMAND } from '@mazecast/shared/engine/guide';
import { readKeys } from '../terminal/keyboard.js';
import { Screen } from '../terminal/screen.js';
import type { GameHandle, PlayerHandle } from './game-handle.js';
import type { RemoteWatchedGame } from './watched-game.js';

/** Enough for typing ahead or pasting a route. */
const MOST_KEYS_WAITING = 500;
/** A terminal does not say when a key is let go. A slow move shows that keys must not pile up. */
const SLOW_MOVE_MS = 100;

interface Controls {
  readonly help: () => string;
  readonly notice: () => string | undefined;
  readonly press: (key: string) => Promise<void> | void;
}

/** Runs a full-screen view until `leave` is called, Ctrl-C is pressed or the game can no longer be followed. */
async function onScreen(
  handle: GameHandle,
  makeControls: (draw: () => void, leave: () => void) => Controls,
): Promise<void> {
  const screen = new Screen();
  let restoreKeys = (): void => undefined;
  try {
    await new Promise<void>((leave, fail) => {
      const draw = (): void => {
        const { guide, view, heading } = handle;
        screen.draw({
          guide,
          view,
          heading,
          notice: handle.notice ?? controls.notice(),
          help: controls.help(),
        });
      };
      const controls = makeControls(draw, leave);
      restoreKeys = readKeys((key) => void Promise.resolve(controls.press(key)).catch(fail), leave);
      handle.listen(draw, fail);
      draw();
    });
  } finally {
    restoreKeys();
    screen.close();
  }
}

export function watchOnScreen(handle: RemoteWatchedGame): Promise<void> {
  return onScreen(handle, (_draw, leave) => ({
    help: () => handle.help,
    notice: () => undefined,
    press: (key) => (key === QUIT_COMMAND.key ? leave() : handle.press(key)),
  }));
}

export function playOnScreen(handle: PlayerHandle): Promise<void> {
  return onScreen(handle, (draw, leave) => {
    const waiting: string[] = [];
    let notice: string | undefined;
    let isAsking = false;
    let busySince: number | undefined;

    const act = async (key: string): Promise<void> => {
      const wasAsking = isAsking;
      [notice, isAsking] = [undefined, false];
      if (handle.view.status !== 'playing') {
        if (key === 'r') notice = await handle.again();
        else if ([QUIT_COMMAND.key, '\r'].includes(key)) leave();
      } else if (wasAsking) {
        if (key !== 'y' && key !== QUIT_COMMAND.key) return;
        notice = (await handle.move(QUIT_COMMAND.key))?.message;
        draw();
        if (notice === undefined) leave();
      } else if (key === QUIT_COMMAND.key) {
        [notice, isAsking] = ['Quit this game? y/n, or q again', true];
      } else if (key !== '\r') {
        notice = (await handle.move(key))?.message;
      }
    };

    const press = async (key: string): Promise<void> => {
      const isBusy = busySince !== undefined;
      if (performance.now() - (busySince ?? Infinity) > SLOW_MOVE_MS) waiting.length = 0;
      if (waiting.length < MOST_KEYS_WAITING) waiting.push(key);
      if (isBusy) return;
      for (let next; (next = waiting.shift()) !== undefined; draw()) {
        busySince = performance.now();
        await act(next);
      }
      busySince = undefined;
    };

    const help = (): string => {
      if (handle.view.status !== 'playing') return 'r plays again. q leaves.';
      const own = handle.guide.commands.filter(
        ({ key }) => !directionOf(key) && key !== QUIT_COMMAND.key,
      );
      return [
        'Arrows move too.',
        ...own.map(({ key, name }) => `${key}: ${name}.`),
        'q quits.',
      ].join(' ');
    };
    return { help, notice: () => notice, press };
  });
}
