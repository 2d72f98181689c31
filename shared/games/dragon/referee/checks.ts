// What the handout prescribes beyond the rules of play. It names classes and methods, so any name will do for a field or a getter.
import type { RuleVerdict } from '../../../referee/verdict.js';
import type { Check, ClassOutline, Field, Method, Seen } from '../../../referee/structure.js';
import { isAboutEnding } from './announcements.js';

type Finding = ReturnType<Check['examine']>;
/** Gives what is wrong with the class, each as the rest of a sentence about it. */
type Faults = (outline: ClassOutline) => (string | false)[];

const PIECE = 'GamePiece';
const MAZE = 'DragonMaze';
const INTEGER = /^(int|Integer|short|long|byte)$/;
const CHARACTER = /^(char|Character)$/;
const MOVES = ['moveUp', 'moveDown', 'moveLeft', 'moveRight'];
const NOT_JAVA: Finding = {
  verdict: 'unknown',
  message: 'It could not be put to the test, because no Java source was found.',
};

const isCalled = (name: string) => (each: { readonly name: string }) =>
  each.name.toLowerCase() === name.toLowerCase();
const ofType = ({ fields }: ClassOutline, type: RegExp): Field[] =>
  fields.filter(
    (field) =>
      type.test(field.type) &&
      !(field.isConstant && /^[A-Z_\d]+$/.test(field.name) && !field.isPrivate),
  );
const fail = (message: string): Finding => ({ verdict: 'fail', message });

function inClass(name: string, faultsOf: Faults): Check['examine'] {
  return ({ classes }) => {
    if (!classes) return NOT_JAVA;
    // The handout itself calls one file GaDragonMaze.java.
    const found = classes.find(isCalled(name)) ?? classes.find(isCalled(`Ga${name}`));
    if (!found)
      return fail(
        `There is no class called ${name}. The source has ${
          classes
            .slice(0, 6)
            .map((each) => each.name)
            .join(', ') || 'none'
        }.`,
      );
    const faults = faultsOf(found).filter((fault) => fault !== false);
    return faults.length === 0
      ? undefined
      : fail(`${found.name}, at ${found.file}:${found.line}, ${faults.join(', and ')}.`);
  };
}

function fieldsAre(
  wanted: readonly (readonly [count: number, what: string, type: RegExp])[],
): Faults {
  return (outline) => [
    ...wanted.map(([count, what, type]) => {
      const { length } = ofType(outline, type);
      return (
        length < count &&
        `has ${length === 0 ? 'none' : `only ${length}`} of its ${count === 1 ? 'one field' : `${count} fields`} for ${what}`
      );
    }),
    // A field of the student's own, such as a Scanner, is not the handout's concern.
    ...wanted
      .flatMap(([, , type]) => ofType(outline, type))
      .map(
        ({ name, line, isPrivate, isConstant }) =>
          !isPrivate && !isConstant && `does not make ${name} private, on line ${line}`,
      ),
  ];
}

function has(
  { methods }: ClassOutline,
  name: string,
  test: (method: Method) => boolean = () => true,
  how = '',
): string | false {
  const named = methods.filter((each) => isCalled(name)(each) && !each.isConstructor);
  const fitting = named.filter(test);
  if (fitting.some(({ isEmpty }) => !isEmpty)) return false;
  if (fitting[0]) return `leaves ${name} empty, on line ${fitting[0].line}`;
  return named[0]
    ? `has ${name} on line ${named[0].line}, but not ${how}`
    : `has no method ${name}`;
}

const accessors: Faults = (outline) => {
  const open = outline.methods.filter(
    ({ isConstructor, isPrivate }) => !isConstructor && !isPrivate,
  );
  const hasGetter = ({ name }: Field): boolean =>
    open.some(({ gives, parameters }) => gives === name && parameters.length === 0);
  const setterOf = ({ name }: Field): Method | undefined =>
    open.find(({ sets }) => sets.includes(name));
  const [places, symbols] = [
    ofType(outline, INTEGER).filter(({ isConstant }) => !isConstant),
    ofType(outline, CHARACTER),
  ];
  const setter = places.filter(hasGetter).slice(0, 2).map(setterOf).find(Boolean);
  return [
    places.filter(hasGetter).length < 2 && 'lacks a getter for the row or the column',
    setter !== undefined && `lets ${setter.name} set the row or the column, on line ${setter.line}`,
    !symbols.some(hasGetter) && 'has no getter for the symbol',
    !symbols.some(setterOf) && 'has no setter for the symbol',
  ];
};

/** The calls that main makes within a loop, also through other methods. */
function callsInLoops(
  classes: readonly ClassOutline[],
  from: Method,
  isInLoop: boolean,
  seen: Set<Method>,
): string[] {
  seen.add(from);
  return from.calls.flatMap((call) => {
    const isRepeated = isInLoop || call.isInLoop;
    const callee = classes
      .flatMap(({ methods }) => methods)
      .find((each) => each.name === call.name && !seen.has(each));
    return [
      ...(isRepeated ? [call.name.toLowerCase()] : []),
      ...(callee ? callsInLoops(classes, callee, isRepeated, seen) : []),
    ];
  });
}

function turnOrder({ classes }: Seen): Finding {
  if (!classes) return NOT_JAVA;
  const faults = classes.flatMap(({ file, methods }) =>
    methods.filter(isCalled('main')).map((main) => {
      const calls = callsInLoops(classes, main, false, new Set());
      const lacking = ['printMaze', 'moveHero', 'moveDragon'].filter(
        (name) => !calls.includes(name.toLowerCase()),
      );
      const place = `main, at ${file}:${main.line},`;
      if (lacking.length > 0) return `${place} has no loop that calls ${lacking.join(' or ')}.`;
      return (
        calls.indexOf('movedragon') < calls.indexOf('movehero') &&
        `${place} calls moveDragon before moveHero.`
      );
    }),
  );
  return faults.includes(false)
    ? undefined
    : fail(faults.find((fault) => fault !== false) ?? 'There is no method main.');
}

const ruleIn = ({ rules }: Seen, id: string): RuleVerdict | undefined =>
  rules.find((rule) => rule.id === id);
const untested = (rule: string): Finding => ({
  verdict: 'unknown',
  message: `It could not be put to the test, because ${rule} does not hold.`,
});

function fileArgument(seen: Seen): Finding {
  const { verdict = 'unknown', variants = [] } = ruleIn(seen, 'maze-shown') ?? {};
  if (variants.includes('ignores-argument'))
    return fail('It does not read the file that its argument names.');
  return verdict === 'fail' || verdict === 'unknown' ? untested('maze-shown') : undefined;
}

const ENDING_RULES = ['win', 'dragon-kills'];

function endings(seen: Seen): Finding {
  const told = ENDING_RULES.map((id) => ruleIn(seen, id)).find(
    (rule) => rule?.verdict === 'fail' && isAboutEnding(rule.message),
  );
  if (told) return fail(told.message);
  const unseen = ENDING_RULES.find(
    (id) => !['pass', 'variant'].includes(ruleIn(seen, id)?.verdict ?? ''),
  );
  return unseen === undefined ? undefined : untested(unseen);
}

const mazeMethod = (id: string, name: string): Check => ({
  id,
  demand: `${MAZE} has the method ${name}.`,
  examine: inClass(MAZE, (outline) => [has(outline, name)]),
});

export const MAZE_CHECKS: readonly Check[] = [
  {
    id: 'piece-fields',
    demand: `${PIECE} has two integers and a character, all private.`,
    examine: inClass(
      PIECE,
      fieldsAre([
        [2, 'the row and the column', INTEGER],
        [1, 'a character', CHARACTER],
      ]),
    ),
  },
  {
    id: 'maze-fields',
    demand: `${MAZE} has three pieces, a random generator and a list of strings, all private.`,
    examine: inClass(
      MAZE,
      fieldsAre([
        [3, 'the pieces', /^GamePiece$/i],
        [1, 'a random generator', /Random/],
        [1, 'a list of strings', /^(Array)?List<String>$/],
      ]),
    ),
  },
  {
    id: 'piece-constructors',
    demand: `${PIECE} has a default constructor, and one for a row, a column and a symbol.`,
    examine: inClass(PIECE, ({ methods }) =>
      [0, 3].map(
        (count) =>
          !methods.some(
            ({ isConstructor, parameters }) => isConstructor && parameters.length === count,
          ) && `has no constructor with ${count === 0 ? 'no' : 'three'} parameters`,
      ),
    ),
  },
  {
    id: 'piece-moves',
    demand: `${PIECE} has ${MOVES.join(', ')}.`,
    examine: inClass(PIECE, (outline) => MOVES.map((name) => has(outline, name))),
  },
  {
    id: 'piece-accessors',
    demand: `${PIECE} has only getters for its row and column, and a getter and a setter for its symbol.`,
    examine: inClass(PIECE, accessors),
  },
  {
    id: 'piece-adjacent',
    demand: `${PIECE} has adjacentTo, which takes another piece.`,
    examine: inClass(PIECE, (outline) => [
      has(
        outline,
        'adjacentTo',
        ({ parameters }) => /^GamePiece$/i.test(parameters.join()),
        `with one ${PIECE} as its parameter`,
      ),
    ]),
  },
  mazeMethod('load-method', 'loadMazeFile'),
  mazeMethod('print-method', 'printMaze'),
  mazeMethod('hero-method', 'moveHero'),
  mazeMethod('dragon-method', 'moveDragon'),
  {
    id: 'file-argument',
    demand: "The maze's file is named by the command line's argument.",
    needs: ['maze-shown'],
    examine: fileArgument,
  },
  {
    id: 'endings-told',
    demand: 'A win and a death are each told as what they are.',
    needs: ENDING_RULES,
    examine: endings,
  },
  {
    id: 'turn-order',
    demand: 'A loop in main calls printMaze, and moveHero before moveDragon.',
    examine: turnOrder,
  },
];
