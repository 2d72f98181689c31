import type { LevelFormat } from '../engine/level.js';
import type { ReadBoard } from './board.js';
import { inFileOrder, Problems, type Problem } from './problem.js';
import type { LevelReading } from './read-level.js';

/** What the reader accepts without a word, but the handout does not allow. Each is an error. */
export function handoutProblems(format: LevelFormat, { boards }: LevelReading): Problem[] {
  return boards.flatMap((board) => {
    if (!board) return [];
    const problems = new Problems(board.file);
    for (const finding of format.checkHandout?.(board.rows) ?? [])
      problems.list('error', board.locate(finding));
    checkSpelling(format, board, problems);
    return inFileOrder(problems.errors);
  });
}

function checkSpelling(
  format: LevelFormat,
  { rows, written = [], header }: ReadBoard,
  problems: Problems,
): void {
  if (header && !/^\d+(\s+\d+)?$/.test(header.line.text.trim())) {
    const fix = `Write "${header.rows} ${header.cols}".`;
    problems.error(
      'header-form',
      "The handout's header is two numbers with a blank between them.",
      fix,
      header.line,
    );
  }
  written.forEach(({ line, cells, columns }, row) => {
    cells.forEach((cell, col) => {
      const tile = rows[row]?.[col] ?? cell;
      const isOtherCase =
        cell !== tile && cell.toLowerCase() === tile.toLowerCase() && format.letters.includes(tile);
      if (isOtherCase)
        problems.error(
          'letter-case',
          `The handout writes "${cell}" as "${tile}".`,
          `Write "${tile}".`,
          line,
          columns[col],
        );
    });
  });
  const [top] = written;
  if (top && (top.columns[0] ?? 1) > 1)
    problems.error(
      'indented',
      "The board is indented, which the handout's format does not allow.",
      'Start each row in the first column.',
      top.line,
    );
}
