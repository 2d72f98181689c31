import { DIRECTIONS, directionOf, neighbour, tileAt, type Square } from '../engine/grid.js';
import { pick, Random } from '../engine/random.js';
import { isFault } from './judge.js';
import type { Trial } from './trial.js';

export interface Manner {
  readonly mostKeys: number;
  /** The tiles that the player slips against. Without any, the slips are only `oddKeys`. */
  readonly walls: string;
  /** Keys that move nobody. */
  readonly oddKeys: string;
  /** One step in so many has a slip before it, and so has each onto anything but floor. */
  readonly slipsEvery: number;
}

const MOST_FAULTS = 10;

/** Plays as a person does, with slips on the way, since some faults show only after one. The slips are the same in every run. */
export class Tour {
  private readonly dice = Random.fromSeed('tour');

  constructor(
    private readonly trial: Trial,
    private readonly manner: Manner,
  ) {}

  get isOn(): boolean {
    const { isOn, hasSeenBoard, keys, findings } = this.trial;
    return (
      isOn &&
      (hasSeenBoard || keys.length < 3) &&
      keys.length < this.manner.mostKeys &&
      findings.filter(isFault).length < MOST_FAULTS
    );
  }

  /** `tiles` gives those that may be crossed just now, beside floor. False if the player did not get there. */
  async visit(goal: Square, tiles: () => string): Promise<boolean> {
    const { trial, manner, dice } = this;
    for (let hasSlipped = false; this.isOn && !trial.isAt(goal);) {
      const way = directionOf(trial.keyTowards(goal, tiles()) ?? '');
      if (!way) return false;
      const ahead = neighbour(trial.state.player, way);
      const isPlain = tileAt(trial.state.terrain, ahead) === ' ';
      hasSlipped = !hasSlipped && (!isPlain || dice.below(manner.slipsEvery) === 0);
      await (hasSlipped ? this.slip() : trial.press(way.key));
    }
    return trial.isAt(goal);
  }

  async slip(): Promise<void> {
    const { terrain, player } = this.trial.state;
    const { walls, oddKeys } = this.manner;
    const bumps = DIRECTIONS.filter((way) =>
      walls.includes(tileAt(terrain, neighbour(player, way)) ?? '?'),
    );
    const keys = [...bumps.map(({ key }) => key), ...Array.from(oddKeys)];
    if (keys.length > 0) await this.trial.press(pick(this.dice, keys));
  }
}
