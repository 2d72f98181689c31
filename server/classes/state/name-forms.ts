import unhomoglyph from 'unhomoglyph';

/** A name with all that does not show taken out. Two names look the same if any one field is equal. */
export interface NameForms {
  /** In lower case. */
  readonly plain: string;
  /** With letters that are drawn alike, such as Latin and Cyrillic A, made the same. */
  readonly shape: string;
  /** Kept apart from `shape`, or Ian would be Lan by way of "lan". */
  readonly plainShape: string;
}

/** These are drawn as a blank or as nothing, depending on the font. */
const FILLERS = /[\u115f\u1160\u2800\u3164\uffa0\ufffc\u{1d159}]/gu;
const UNSEEN = /[\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;

export function formsOf(name: string): NameForms {
  const plain = visibleText(name.replace(FILLERS, ' ')).toLowerCase();
  return {
    plain,
    shape: shapeOf(visibleText(name.replace(FILLERS, ''))),
    plainShape: shapeOf(plain),
  };
}

export function lookAlike(a: NameForms, b: NameForms): boolean {
  return a.plain === b.plain || a.shape === b.shape || a.plainShape === b.plainShape;
}

function visibleText(name: string): string {
  return name.replace(UNSEEN, '').normalize('NFKC').replace(/\s+/g, ' ').trim();
}

/** By Unicode's table of confusable characters, except that "m" is not "rn": Amie and Arnie are two people. */
function shapeOf(text: string): string {
  return text.normalize('NFD').replace(/[^m]+/g, (part) => unhomoglyph(part));
}
