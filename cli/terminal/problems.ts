import type { Problem } from '@mazecast/shared/levels/problem';
import { complain } from './text.js';

/** As a compiler does: the place, the cause, the line with a caret under it, and the likely fix. */
export function describeProblem(
  { file, line, column, message, source, fix }: Problem,
  severity: string,
): string {
  const gutter = ' '.repeat(`${line}`.length + 2);
  // One cell for each character, so that the caret stands under the right one.
  const shown = source?.replaceAll('\t', '→').replace(/[\p{C}\p{M}]/gu, '\ufffd');
  const excerpt =
    shown === undefined ? [] : [`  ${line} | ${shown}`, `${gutter} | ${'^'.padStart(column)}`];
  return [
    `${file}:${line}:${column}: ${severity}: ${message}`,
    ...excerpt,
    ...(fix ? [`${gutter} = ${fix}`] : []),
  ].join('\n');
}

export function printProblems(errors: readonly Problem[], warnings: readonly Problem[]): void {
  for (const error of errors) complain(describeProblem(error, 'error'));
  for (const warning of warnings) complain(describeProblem(warning, 'warning'));
}
