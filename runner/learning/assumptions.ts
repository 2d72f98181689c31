import { relative } from 'node:path';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import { NUMBER } from './level-styles.js';
import { REPLY_WORDS } from './questions.js';
import type { StudentProgram } from './student-program.js';

/** What the referee has worked out about a program, as sentences. */
export function assumptionsAbout(program: StudentProgram, { guide }: Ruleset): string[] {
  const { launch, style, replies } = program.approach;
  const { layout, letters } = program.manners.reader;
  const takes = (slot: string): boolean =>
    launch.command.some((argument) => argument.includes(slot));
  const places = style.paths.map((path) => relative(launch.cwd, path).replace(NUMBER, 'N'));
  const nameOf = (letter: string): string =>
    guide.tiles.find(({ symbols }) => symbols === letter)?.name ?? letter;
  const sentences = [
    launch.how,
    `It reads its level from ${places.slice(0, 3).join(' or ')}${takes('{level}') ? ', which is given as an argument' : ''}.`,
    takes('{floors}') &&
      !replies.includes('count') &&
      'It takes the number of floors as an argument.',
    replies.length > 0 &&
      `It first asks for ${replies
        .filter((reply, index) => reply !== 'enter' || replies[index + 1] !== 'any-key')
        .map((reply) => REPLY_WORDS[reply])
        .join(', and then for ')}.`,
    style.extraWidth > 0 && "Its header's width counts the end of the line.",
    style.isSwapped && 'Its header gives the columns first.',
    style.marksPlayer && 'Its files have a P beside the E.',
    !program.manners.needsEnter && 'It takes each key without Enter.',
    layout && layout.colStep > 1 && `It draws each square ${layout.colStep} columns wide.`,
    layout && layout.floor !== ' ' && `It draws an empty square as "${layout.floor}".`,
    ...[...letters].map(
      ([own, letter]) => own !== letter && `Its "${own}" is the ${nameOf(letter)}.`,
    ),
  ];
  return sentences.filter((sentence) => typeof sentence === 'string');
}
