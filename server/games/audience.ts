import { Batch } from '../batch.js';
import { frameOf } from '../socket/outlet.js';
import type { LiveGame } from './live-game.js';

const GAP_MS = 250;
/** News of the audience goes to all of it, so a large one hears less often. */
const MOST_WRITES_PER_MS = 4;

/** Counts a game's spectators, and tells everyone in batches. */
export class Audience {
  private readonly batch = new Batch(() => this.announce());
  private announced = 0;

  constructor(private readonly game: LiveGame) {}

  get spectators(): number {
    return this.game.channel.size;
  }

  changed(): void {
    this.batch.request(Math.max(GAP_MS, this.spectators / MOST_WRITES_PER_MS));
  }

  /** What a newcomer needs to know. Nothing, while nobody watches. */
  present(): Buffer[] {
    return this.announced === 0 ? [] : [this.frame()];
  }

  private announce(): void {
    if (this.announced === this.spectators) return;
    this.announced = this.spectators;
    this.game.tellWhoKeepsUp(this.frame());
  }

  private frame(): Buffer {
    return frameOf({ type: 'audience', game: this.game.id, spectators: this.announced });
  }
}
