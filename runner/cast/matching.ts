// Which of the keys on a line led to which board.
import type { Rows } from '@mazecast/shared/engine/grid';
import { QUIT_COMMAND } from '@mazecast/shared/engine/guide';
import type { CastEnding, CastTurn } from '@mazecast/shared/referee/cast-judge';

export interface Match {
  readonly turns: readonly CastTurn[];
  /** A program may take "dd" for two keys, for one or for none, and may draw twice for each. */
  readonly isGuess: boolean;
}

/** Stands for Enter alone. It is no command of any game. */
const BLANK_KEY = '?';

/** `before` is the board that was showing. */
export function matchKeys(
  typed: string,
  boards: readonly Rows[],
  before: Rows,
  isOver: boolean,
): Match {
  const keys = /^[ -~]*$/.test(typed) ? typed.replaceAll(' ', '').split('') : [];
  const rows = boards.at(-1);
  if (keys.length === 1) return { turns: [{ key: keys[0], rows }], isGuess: false };
  if (!rows && /^(quit|exit)$/i.test(typed))
    return { turns: [{ key: QUIT_COMMAND.key }], isGuess: false };
  if (typed === '' && rows?.join() === before.join())
    return { turns: [{ key: BLANK_KEY, rows }], isGuess: true };

  const quitsAt = isOver ? keys.findIndex((key) => key.toLowerCase() === QUIT_COMMAND.key) : -1;
  const moves = quitsAt < 0 ? keys : keys.slice(0, quitsAt);
  const turns = boards.map((each, index) => ({
    key: moves.length === boards.length ? moves[index] : undefined,
    rows: each,
  }));
  return { turns: quitsAt < 0 ? turns : [...turns, { key: QUIT_COMMAND.key }], isGuess: true };
}

/** Such turns are shown and not judged. */
export function withoutKeys(turns: readonly CastTurn[]): CastTurn[] {
  return turns.flatMap((turn) =>
    turn.key?.toLowerCase() === QUIT_COMMAND.key ? [turn] : turn.rows ? [{ rows: turn.rows }] : [],
  );
}

export function endedBy(
  ending: CastEnding | undefined,
  turns: readonly CastTurn[],
): readonly CastTurn[] {
  return ending ? [...turns.slice(0, -1), { ...turns.at(-1), ending }] : turns;
}
