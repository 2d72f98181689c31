// Apart from the schemas, so that the page can import these without zod.

export const REACTIONS = ['clap', 'wow', 'laugh', 'heart'] as const;
export type Reaction = (typeof REACTIONS)[number];

/** Stands for the instructor where a student's id may stand. */
export const INSTRUCTOR = 'instructor';

/** The lengths differ so that one box can take either kind of code. */
export const GAME_CODE_LENGTH = 6;
export const CLASS_CODE_LENGTH = 7;

/** The most that one hand-in from a browser may have. */
export const HAND_IN_SIZE = { files: 500, bytes: 4 * 1024 * 1024 };

/** Of one `input` for a terminal. */
export const LONGEST_INPUT = 1000;

/** A client that keeps up is sent a `clock` at least this often. */
export const CLOCK_GAP_MS = 2000;

/** What a paper at the marking desk may have: pictures, lines about its files, and characters in a comment. */
export const PAPER_SIZE = { pictures: 8, listed: 200, text: 2000 } as const;
