import { randomUUID } from 'node:crypto';
import { MazecastError, parseLink } from '@mazecast/client';
import type { Client, EnrolledStudent } from '@mazecast/client';
import { Failure, WRONG_USAGE } from '../failure.js';
import { memoryFolder, recall, remember } from '../memory.js';
import { connectTerminal } from '../terminal/connect.js';
import { complain } from '../terminal/text.js';

export const USUAL_SERVER = 'http://127.0.0.1:3000';

export interface ClassFlags {
  readonly server?: string | undefined;
  /** A code, the class's link, or a student's personal link. */
  readonly class?: string | undefined;
  readonly name?: string | undefined;
}

export interface Member extends EnrolledStudent {
  readonly code: string;
}

/** A class's link says which server it is on. */
export function serverFor(flags: Omit<ClassFlags, 'name'>): string {
  return parseLink(flags.class ?? '')?.server ?? flags.server ?? USUAL_SERVER;
}

export function connectFor(flags: ClassFlags): Client {
  return connectTerminal(serverFor(flags));
}

export function classCodeOf(codeOrLink: string): string {
  const code = (parseLink(codeOrLink)?.game ?? codeOrLink).trim().toUpperCase();
  if (/^\w+$/.test(code)) return code;
  throw new Failure(
    '--class takes the code of a class, or the link that students join by.',
    WRONG_USAGE,
  );
}

/** Takes the name, or proves that this terminal holds it already. Undefined without `--class`. */
export async function joinClass({ api }: Client, flags: ClassFlags): Promise<Member | undefined> {
  if (flags.class === undefined) return undefined;
  const code = classCodeOf(flags.class);
  const linked = /#(\w+)\s*$/.exec(flags.class)?.[1];
  const lastName = linked === undefined ? recall('name', [api.url, code]) : undefined;
  const name = flags.name ?? lastName;
  if (linked === undefined && name === undefined)
    throw new Failure('--class needs --name too.', WRONG_USAGE);
  const idOf = (held: string): string[] => [api.url, code, plain(held)];

  const token = linked ?? recall('student', idOf(name ?? ''))?.token;
  const known =
    token === undefined
      ? undefined
      : await api.enrol(code, {}, { key: token }).catch((error: unknown) => {
          // The instructor has released the name, so it can be taken again.
          if (name !== undefined && hasCode(error, 'bad-token', 'removed')) return undefined;
          throw hasCode(error, 'bad-token') ? new Failure(LINK_RELEASED) : error;
        });
  // Asked first, since a name that is taken is like no other. An older server has no such route.
  const alike = known
    ? undefined
    : await api.releasedNames(code, name ?? '').catch(() => undefined);
  const student =
    known ??
    (await api.enrol(code, { name, requestId: randomUUID() }).catch((error: unknown) => {
      throw hasCode(error, 'name-taken') ? new Failure(NAME_TAKEN) : error;
    }));
  const isOverruled =
    known && linked !== undefined && name !== undefined && plain(name) !== plain(known.name);
  if (isOverruled)
    complain(
      `That personal link is ${known.name}'s, so --name is ignored. To be somebody else, leave off the link's part from "#".`,
    );
  const isKept = [student.name, isOverruled ? student.name : (name ?? student.name)].every((each) =>
    remember('student', idOf(each), { token: student.token }),
  );
  remember('name', [api.url, code], student.name);
  if (flags.name === undefined && lastName !== undefined)
    complain(`You are ${student.name}, as last time. If you are somebody else, give --name.`);
  if (alike?.names.length)
    complain(
      `"${student.name}" is new to this class. If you were here before as "${alike.names.join('" or "')}", ask the instructor to merge the two.`,
    );
  if (!isKept)
    complain(
      `Your name cannot be kept in ${memoryFolder()}. Next time, give --class ${student.link}`,
    );
  return { ...student, code };
}

const plain = (name: string): string => name.trim().toLowerCase();

const LINK_RELEASED =
  'That personal link no longer holds a name, since it was released. Add --name with your name to join again.';
const NAME_TAKEN =
  'Somebody in this class has that name. If it is you in a browser, choose "Use a terminal" there, and copy the command. If it is you on another computer, give the personal link that it printed as --class.';

/** How a request to start a game says who plays it. */
export function playerOf(member: Member | undefined, { name }: ClassFlags) {
  return member ? { class: member.code, student: member.token } : { name };
}

export function personalLinkLine({ name, link }: Member): string {
  return `To be ${name} in a browser too, open your personal link, and keep it to yourself: ${link}`;
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof MazecastError && codes.includes(error.code);
}
