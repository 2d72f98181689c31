import { randomUUID } from 'node:crypto';
import { Wire } from './wire.js';

const BIN_MS = 0.02;

/** Delays from sending a move to receiving its board. */
export class Delays {
  bins = [];
  count = 0;

  add(ms) {
    const bin = ms < 200 ? Math.floor(ms / BIN_MS) : 9800 + Math.floor(ms);
    while (this.bins.length <= bin) this.bins.push(0);
    this.bins[bin]++;
    this.count++;
  }

  quantile(share) {
    let seen = 0;
    const bin = this.bins.findIndex((count) => (seen += count) >= share * this.count);
    return bin < 10_000 ? (bin + 0.5) * BIN_MS : bin - 9800;
  }
}

/** A player or a spectator. It fails the whole run on a turn that is skipped or out of order. */
class Client {
  turn;

  constructor(crowd, game, isPlayer, joined) {
    Object.assign(this, { crowd, game, isPlayer, joined });
  }

  opened() {
    this.crowd.dialect.opened?.(this);
  }

  frame(buffer, start, end, now) {
    const { crowd } = this;
    const turn = crowd.dialect.turnIn(buffer, start, end, this);
    if (turn < 0) {
      if (this.turn === undefined || crowd.dialect.listensAlways || this.isPlayer)
        crowd.dialect.other?.(this, buffer.toString('latin1', start, end));
    } else if (this.turn === undefined) {
      this.turn = turn;
      this.joined(this);
    } else {
      if (turn !== ++this.turn) throw new Error(`Expected turn ${this.turn}, but got ${turn}.`);
      const move = this.game.moves[turn];
      move?.delays.add(now - move.sentAt);
      if (--crowd.owed === 0) crowd.onSettled?.();
    }
  }
}

/** Games on one server, each with a player and its spectators. */
export class Crowd {
  games = [];
  owed = 0;
  onSettled;

  constructor(dialect) {
    this.dialect = dialect;
  }

  async addGame(url, seed) {
    const game = { id: randomUUID(), seed, moves: [undefined], viewers: 1 };
    game.player = await this.join(url, game, true);
    this.games.push(game);
    return game;
  }

  async addSpectators(url, game, count, atOnce) {
    let left = count;
    const keepJoining = async () => {
      while (left-- > 0) await this.join(url, game, false);
    };
    await Promise.all(Array.from({ length: Math.min(atOnce, count) }, keepJoining));
    game.viewers += count;
  }

  move(game, count, delays) {
    const payloads = Array.from({ length: count }, (_, index) =>
      this.dialect.move(game, game.moves.length + index),
    );
    const move = { sentAt: performance.now(), delays };
    for (let added = 0; added < count; added++) game.moves.push(move);
    this.owed += count * game.viewers;
    game.player.wire.send(...payloads);
  }

  /** Settles once every board has reached everyone. */
  settled() {
    return this.owed === 0 ? undefined : new Promise((resolve) => (this.onSettled = resolve));
  }

  async join(url, game, isPlayer) {
    const path = await this.dialect.path(url, game);
    return new Promise((joined) => {
      const client = new Client(this, game, isPlayer, joined);
      client.wire = new Wire(url, path, client);
    });
  }
}
