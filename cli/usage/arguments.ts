import { InvalidArgumentError } from 'commander';

export function wholeNumber(
  least: number,
  most = Number.MAX_SAFE_INTEGER,
): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= least && value <= most) return value;
    const range =
      most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (value > 0 && Number.isFinite(value)) return value;
  throw new InvalidArgumentError('Give a number above 0.');
}

/** For a flag that may be repeated, or given once with commas. */
export function list(text: string, earlier: string[] = []): string[] {
  const items = text.split(',').map((item) => item.trim());
  return [...earlier, ...items.filter(Boolean)];
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  mazecast ${line}`).join('\n')}`;
}

export function size(text: string): { rows: number; cols: number } {
  const [, rows, cols = rows] = /^(\d+)(?:[x×,](\d+))?$/i.exec(text) ?? [];
  if (rows === undefined) throw new InvalidArgumentError('Give rows and columns, as in 11x21.');
  return { rows: Number(rows), cols: Number(cols) };
}

/** For a flag that may be repeated, and whose values may hold commas. */
export function each(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** A bare 0.9 is refused: read as 0.9%, it would let nearly anything pass. */
export function percentage(text: string): number {
  const [, digits, sign] = /^(\d+(?:\.\d+)?)(%?)$/.exec(text) ?? [];
  const value = Number(digits);
  if (value <= 100 && (sign === '%' || value === 0 || value > 1)) return value;
  throw new InvalidArgumentError('Give a percentage from 0% to 100%, as in 90%.');
}
