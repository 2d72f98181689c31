import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { Command, Option } from 'commander';
import { z } from 'zod';
import { wholeNumber } from '../../cli/usage/arguments.js';
import { buildDeclarations } from '../../scripts/build/declarations.js';
import { jsonSchemaOf } from '../../shared/protocol/named-schemas.js';
import { folderWith } from '../support/cleanup.js';
import { findBreaks } from './breaks.js';
import { describeCommand } from './commands.js';
import { describeDeclarations } from './declarations.js';
import { readSurface } from './surface.js';

const SURFACES = 'test/released/surfaces';

describe('what has been released', () => {
  let current;
  before(async () => {
    buildDeclarations('dist');
    current = await readSurface('.');
  });

  for (const file of readdirSync(SURFACES)) {
    it(`keeps every declaration, command, flag, message and route of ${file.replace('.json', '')}`, () => {
      const released = JSON.parse(readFileSync(join(SURFACES, file), 'utf8'));
      const rule = 'What is released may only be added to: see docs/contributing.md';
      expect(findBreaks(released, current), rule).to.eql([]);
    });
  }

  it('marks as internal what was exposed by accident', () => {
    const internalIn = (part, type) =>
      current.definitions[current.parts[part].schema.properties[type].$ref].internal;
    expect(internalIn('mazecast/engine types', 'Game')).to.have.members([
      'ruleset',
      'state',
      'random',
    ]);
    expect(internalIn('mazecast/client types', 'Session')).to.eql(['failure']);
  });
});

describe('the search for breaks', () => {
  const breaks = (way, before, now, definitions = []) =>
    findBreaks(
      { parts: { x: { way, schema: before } }, definitions },
      { parts: { x: { schema: now } }, definitions },
    );

  it('finds removals and narrowings in declarations, and passes additions', () => {
    const cases = [
      ['function f(): void', 'function g(): void', 'x.f is gone'],
      ['function f(a: 1 | 2): void', 'function f(a: 1): void', 'x.f().argument 1 has lost 2'],
      ['function f(): void', 'function f(a: 1): void', 'x.f().argument 1 is now required'],
      ['function f(): { a: 1 }', 'function f(): { a?: 1 }', 'x.f() result.a may now be missing'],
      [
        'function f(): Promise<1>',
        'function f(): Promise<1 | null>',
        'x.f() result may now be null',
      ],
      ['function f(): string', 'function f(): any', 'x.f() result may now be anything'],
      [
        'function f(g: (a: { b: 1 }) => void): void',
        'function f(g: (a: {}) => void): void',
        'x.f().argument 1().argument 1.b is gone',
      ],
      ['class C { a: 1 }', 'class C { private a: 1 }', 'x.C() result.a is gone'],
      [
        'function f(a: { b: 1 }): { c: 1 }',
        'function f(a: { b?: 1 | 2 }, d?: 1): { c: 1 | 2; e: 1 }',
      ],
      ['class C { private a: 1; self(): C }', 'class C { self(): C; more(): void }'],
    ];
    const sources = cases.flatMap(([before, now]) => [before, now]);
    const folder = folderWith(
      Object.fromEntries(sources.map((text, at) => [`${at}.d.ts`, `export declare ${text}`])),
    );
    const { modules, definitions } = describeDeclarations(
      sources.map((_, at) => join(folder, `${at}.d.ts`)),
    );
    cases.forEach(([before, , ...expected], at) =>
      expect(
        breaks('out', modules[2 * at].values, modules[2 * at + 1].values, definitions),
        before,
      ).to.eql(expected),
    );
  });

  it('finds them in the schemas of messages', () => {
    const message = (type, fields) => z.object({ type: z.literal(type), ...fields });
    const either = (...options) => z.discriminatedUnion('type', options);
    const [a, b] = [message('a', { name: z.string().max(9).optional() }), message('b', {})];
    const cases = [
      ['in', either(a, b), either(a, message('c', {})), 'x has lost b'],
      ['in', either(a, b), either(message('a', {}), b), 'x(a).name is gone'],
      [
        'in',
        a,
        message('a', { name: z.string().max(8) }),
        'x.name has a narrower maxLength',
        'x.name is now required',
      ],
      ['in', b, b.strict(), 'x has a narrower set of fields'],
      [
        'in',
        z.number(),
        z.int32(),
        ...['minimum', 'maximum', 'type'].map((limit) => `x has a narrower ${limit}`),
      ],
      ['out', z.array(z.enum(['a', 'b'])), z.array(z.enum(['a'])), 'x.item has lost "b"'],
      ['out', z.string(), z.string().nullable(), 'x may now be null'],
      ['in', b, either(a, b.extend({ more: z.string().optional() }))],
      ['out', z.enum(['a']), z.enum(['a', 'b'])],
    ];
    for (const [way, before, now, ...expected] of cases)
      expect(breaks(way, jsonSchemaOf(before), jsonSchemaOf(now))).to.eql(expected);
  });

  it('finds them in commands and flags', () => {
    const program = (name, option) =>
      describeCommand(new Command().addCommand(new Command(name).addOption(option)));
    const port = () => new Option('--port <n>');
    const cases = [
      [port(), 'run', port(), 'x.serve is gone'],
      [
        new Option('-p, --port <n>').env('PORT'),
        'serve',
        port(),
        'x.serve.-p is gone',
        'x.serve.PORT is gone',
      ],
      [port(), 'serve', port().makeOptionMandatory(), 'x.serve.--port is now required'],
      [
        port().argParser(wholeNumber(0)),
        'serve',
        port().argParser(wholeNumber(1)),
        'x.serve.--port has lost "0"',
      ],
      [port().default('1'), 'serve', port().default('2'), 'x.serve.--port has another default'],
      [port(), 'serve', port().argParser(wholeNumber(0)), 'x.serve.--port has lost string'],
      [
        port(),
        'serve',
        port().argParser((text) => text || undefined),
        'x.serve.--port has lost string',
      ],
      [port(), 'serve', port().argParser((text, earlier = []) => [...earlier, text])],
      [port().choices(['1']), 'serve', port()],
    ];
    for (const [before, name, now, ...expected] of cases)
      expect(breaks('in', program('serve', before), program(name, now))).to.eql(expected);
  });
});
