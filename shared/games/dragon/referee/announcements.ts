// The handout wants "YOU WIN!" and "GAME OVER". Any words will do, as long as they are not those of the other ending.

const DEATH = /game over|\byou(?:'ve| have| are|'re)? (?:lose|lost|died?|dead)\b/i;
/** Advice, as in "get out and you win", does not count. */
const WIN =
  /(?<!(?:and|if|when|until|then) )\byou(?:'ve| have)? (?:win|won)\b(?!['’])|congratulations/i;
/** These two are wider, since they only ever clear a program. */
const BAD_NEWS = /dragon|luck|burn|ash|fire|flame|eat|kill|sorry|fail|again/i;
const GOOD_NEWS =
  /\bw[io]n|congrat|victor|escap|success|saved|rescued|safe|free|well done|made it/i;

const has = (pattern: RegExp, lines: readonly string[]): boolean =>
  lines.some((line) => pattern.test(line));
const quoted = (pattern: RegExp, lines: readonly string[]): string =>
  `"${lines.find((line) => pattern.test(line))?.slice(0, 80) ?? ''}"`;

export function soundsLikeDeath(lines: readonly string[]): boolean {
  return has(DEATH, lines) && !has(GOOD_NEWS, lines);
}

/** Each is given the lines that the program printed at that ending and never before. */
export function faultInWin(win: readonly string[], death: readonly string[]): string | undefined {
  if (win.length === 0) return 'The game was won, and the program ended without saying so.';
  const saysNoMore = win.every((line) => DEATH.test(line) || death.includes(line));
  return soundsLikeDeath(win) && (saysNoMore || has(WIN, death))
    ? `The hero reached the exit with the princess, and the program said ${quoted(DEATH, win)}.`
    : undefined;
}

export function faultInDeath(death: readonly string[]): string | undefined {
  if (death.length === 0)
    return 'The dragon killed the hero, and the program ended without saying so.';
  const isPlainWin = death.some((line) => /^\W*you (win|won)\W*$/i.test(line));
  return isPlainWin ||
    (has(WIN, death) &&
      death.every((line) => WIN.test(line) || !BAD_NEWS.test(line)) &&
      !has(DEATH, death))
    ? `The dragon killed the hero, and the program said ${quoted(WIN, death)}.`
    : undefined;
}

/** For one of the sentences above. */
export function isAboutEnding(fault: string): boolean {
  return /, and the program (said "|ended without saying so)/.test(fault);
}
