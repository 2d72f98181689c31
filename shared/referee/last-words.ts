/** A warning, as in "or it's game over", does not count. */
const LAST_WORDS =
  /(?<![a-z,] )game over|(?<!(?:if|or|when|until|before) )you (?:have )?(?:win|won|lose|lost|died)\b(?! (?:a|if|when|by|your)\b)|play again/gi;
const DEFEAT = /^you .*(lose|lost|died)$/;

/** Tells when a program that stays open, as to offer another game, says that this one is over. */
export class LastWords {
  /** Instructions may hold the same words as an ending. */
  private readonly usual: readonly string[];

  /** In a game that cannot be lost, "you died" is only a setback. */
  constructor(
    firstText: string,
    private readonly canBeLost: boolean,
  ) {
    this.usual = wordsIn(firstText);
  }

  areIn(text: string): boolean {
    return wordsIn(text).some(
      (words) => !this.usual.includes(words) && (this.canBeLost || !DEFEAT.test(words)),
    );
  }
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(LAST_WORDS) ?? [];
}
