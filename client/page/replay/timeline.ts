import { required } from '@mazecast/shared/basics/result';
import { playKey, type Game } from '@mazecast/shared/engine/game';
import type { GameEvent } from '@mazecast/shared/engine/scene';
import { replayGame } from '@mazecast/shared/games/playing';
import { MazecastError } from '../../sdk/errors.js';
import type { Replay } from '../../sdk/index.js';
import { gameSet } from '../games.js';

/** Keeping every turn of the longest game would take a phone's whole memory. */
const TURNS_PER_CHECKPOINT = 50;

export interface Moment extends GameEvent {
  readonly turn: number;
}

/** A finished game that can be opened at any turn. */
export class Timeline {
  readonly moments: Moment[] = [];
  readonly last: Game;
  private readonly checkpoints: Game[] = [];
  /** A cast has no keys to play on from a checkpoint, and its turns share most of their rows. */
  private readonly gap: number;

  constructor(readonly replay: Replay) {
    this.gap = replay.steps ? 1 : TURNS_PER_CHECKPOINT;
    const replayed = replayGame(gameSet, replay, (game) => {
      if (game.turn % this.gap === 0) this.checkpoints.push(game);
      for (const event of game.events)
        if (event.tone !== 'plain') this.moments.push({ ...event, turn: game.turn });
    });
    if (!replayed.ok) throw new MazecastError('internal', replayed.message);
    this.last = replayed.value;
  }

  at(turn: number): Game {
    if (turn >= this.last.turn) return this.last;
    let game = required(this.checkpoints[Math.floor(turn / this.gap)], 'a checkpoint');
    for (const key of this.replay.keys.slice(game.turn, turn)) {
      const played = playKey(game, key);
      if (played.ok) game = played.value;
    }
    return game;
  }
}
