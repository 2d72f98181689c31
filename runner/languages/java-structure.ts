// Reads a Java file for the checks of a rubric, and for the person who judges its style.
import type { Node } from 'web-tree-sitter';
import type { ClassOutline, Field, Method } from '@mazecast/shared/referee/structure';
import { ancestorsOf, nameOf } from './parser.js';

/** Each place is a name or a line, with its file. */
export interface Style {
  readonly methods: number;
  readonly uncommented: readonly string[];
  readonly hasTopComment: boolean;
  readonly shortNames: readonly string[];
  readonly unevenLines: readonly string[];
}

const CLASSES = ['class_declaration', 'record_declaration'];
const METHODS = ['method_declaration', 'constructor_declaration'];
const LOOP = /^(while|do|for|enhanced_for)_statement$/;
const TAB = '    ';

const lineOf = (node: Node): number =>
  (node.childForFieldName('name') ?? node).startPosition.row + 1;
const isComment = (node: Node | null | undefined): boolean =>
  node?.type.endsWith('comment') === true;
const hasWord = ({ firstChild }: Node, word: string): boolean =>
  firstChild?.type === 'modifiers' && firstChild.children.some(({ type }) => type === word);
const typeOf = (node: Node): string =>
  (node.childForFieldName('type')?.text ?? '').replace(/\s|\b([a-z]\w*\.)+/g, '');
const withoutThis = (node: Node | null | undefined): string =>
  (node?.text ?? '').replace(/[\s()]/g, '').replace(/^this\./, '');
const parametersOf = (node: Node): Node[] =>
  node.childForFieldName('parameters')?.namedChildren.filter((each) => !isComment(each)) ?? [];

export function classesIn(root: Node, file: string): ClassOutline[] {
  return root.descendantsOfType(CLASSES).map((node) => {
    const members = node.childForFieldName('body')?.namedChildren ?? [];
    return {
      name: nameOf(node) ?? '',
      file,
      line: lineOf(node),
      fields: [
        // Those of a record.
        ...parametersOf(node).map((each) => ({
          name: nameOf(each) ?? '',
          type: typeOf(each),
          line: lineOf(each),
          isPrivate: true,
          isConstant: false,
        })),
        ...members.filter(({ type }) => type === 'field_declaration').flatMap(fieldsOf),
      ],
      methods: members.filter(({ type }) => METHODS.includes(type)).map(methodOf),
    };
  });
}

function fieldsOf(node: Node): Field[] {
  return node.childrenForFieldName('declarator').map((each) => ({
    name: nameOf(each) ?? '',
    type: typeOf(node) + (each.childForFieldName('dimensions')?.text ?? ''),
    line: lineOf(each),
    isPrivate: hasWord(node, 'private'),
    isConstant:
      hasWord(node, 'final') && (hasWord(node, 'static') || /^[A-Z_\d]+$/.test(nameOf(each) ?? '')),
  }));
}

function methodOf(node: Node): Method {
  const body = node.childForFieldName('body');
  const inBody = (type: string): Node[] => body?.descendantsOfType(type) ?? [];
  const parameters = parametersOf(node);
  const isParameter = (value: Node | null): boolean =>
    parameters.some((each) => nameOf(each) === value?.text);
  return {
    name: nameOf(node) ?? '',
    line: lineOf(node),
    isConstructor: node.type === 'constructor_declaration',
    parameters: parameters.map(typeOf),
    isPrivate: hasWord(node, 'private'),
    isEmpty: body?.namedChildren.every(isComment) ?? true,
    gives: withoutThis(inBody('return_statement').at(-1)?.firstNamedChild) || undefined,
    sets: inBody('assignment_expression')
      .filter(
        (each) =>
          each.childForFieldName('operator')?.text === '=' &&
          isParameter(each.childForFieldName('right')),
      )
      .map((each) => withoutThis(each.childForFieldName('left'))),
    calls: inBody('method_invocation').map((each) => ({
      name: nameOf(each) ?? '',
      isInLoop: ancestorsOf(each).some(({ type }) => LOOP.test(type)),
    })),
  };
}

export function styleOf(root: Node, text: string, file: string): Style {
  const at = (node: Node): string => `${nameOf(node) ?? ''} (${file}:${lineOf(node)})`;
  const methods = root.descendantsOfType(METHODS);
  const firstClass = root.namedChildren.findIndex(
    ({ type }) => type.endsWith('_declaration') && !/^(package|import)/.test(type),
  );
  // A comment at the end of the line before is about that line.
  const hasHeader = ({ previousSibling: before }: Node): boolean =>
    isComment(before) && before?.previousSibling?.endPosition.row !== before?.startPosition.row;
  return {
    methods: methods.length,
    uncommented: methods.filter((each) => !hasHeader(each)).map(at),
    hasTopComment: root.namedChildren.slice(0, Math.max(0, firstClass)).some(isComment),
    shortNames: root
      .descendantsOfType(['variable_declarator', 'formal_parameter'])
      .filter((each) => nameOf(each)?.length === 1 && each.parent?.parent?.type !== 'for_statement')
      .map(at),
    unevenLines: unevenRows(root, text.split(/\r\n?|\n/)).map((row) => `${file}:${row + 1}`),
  };
}

/** Statements that are no deeper than their block, or are out of line with most of its others. */
function unevenRows(root: Node, lines: readonly string[]): number[] {
  const indentOf = (row: number): string => /^[ \t]*/.exec(lines[row] ?? '')?.[0] ?? '';
  const depthOf = (row: number): number => indentOf(row).replaceAll('\t', TAB).length;
  return root
    .descendantsOfType(['block', 'class_body', 'constructor_body'])
    .flatMap((block) => {
      const rows = block.namedChildren
        .filter(
          (each) =>
            !isComment(each) &&
            each.startPosition.column === indentOf(each.startPosition.row).length,
        )
        .map(({ startPosition }) => startPosition.row);
      const usual = rows.map(depthOf).sort((a, b) => a - b)[rows.length >> 1];
      return rows.filter(
        (row) => depthOf(row) !== usual || depthOf(row) <= depthOf(block.endPosition.row),
      );
    })
    .sort((a, b) => a - b);
}
