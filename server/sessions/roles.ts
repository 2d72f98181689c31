import type { LiveTerminal } from '../classes/hand-ins/live-terminal.js';
import type { LiveGame } from '../games/live-game.js';
import type { Player } from '../games/player.js';
import type { Subscription } from './wire.js';

interface AnyRole {
  /** To the one topic whose news the session gets. A player outside a class has none. */
  readonly subscription: Subscription | undefined;
  leave(): void;
}

/** What a session is on the server. It has at most one role at a time. */
export type Role = AnyRole &
  (
    | { readonly kind: 'player'; readonly player: Player; readonly token: string }
    | { readonly kind: 'spectator'; readonly live: LiveGame }
    | { readonly kind: 'terminal'; readonly terminal: LiveTerminal }
    | { readonly kind: 'instructor' | 'watcher' }
  );
