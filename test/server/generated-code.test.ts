import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import ts from 'typescript';
import { ROUTES } from '../../shared/protocol/routes.js';
import { LEVELS } from '../support/casts.js';
import { folderWith } from '../support/cleanup.js';
import { findProgram, finish, launch, needs } from '../support/programs.js';
import { useRunner } from '../support/runners.js';
import { http } from '../support/server.js';
import { callEveryRoute, callRoute, recordTraffic } from '../support/traffic.js';

const GENERATORS = 'test/generators';

/** Modelina makes enums, and JSON has their values. */
const TYPES = `
  import type { Socket } from './asyncapi/models';
  import type { operations } from './routes';
  import './openapi/models';

  type Json<T> = T extends string ? \`\${T}\` : T extends object ? { [K in keyof T]: Json<T[K]> } : T;
  type Body<Part> = Part extends { content: { 'application/json': infer Value } } ? Value : never;
  type Sent<Id extends keyof operations> = Body<operations[Id]['requestBody']>;
  type Got<Id extends keyof operations, Status extends keyof operations[Id]['responses']> =
    Body<operations[Id]['responses'][Status]>;

  // @ts-expect-error -- fails if the types allow anything
  ({ type: 'pong', id: 'one' }) satisfies Json<Socket>;
  // @ts-expect-error -- the same
  ({ code: 'bad-level', message: '' }) satisfies Got<'uploadLevel', 422>;
`;

async function run(command, args) {
  const { status, stderr } = await finish(launch(command, args));
  expect(status, stderr).to.equal(0);
}

async function expectNames(server, folder, document, some) {
  const { components } = (await http(`${server.url}/api/${document}.json`)).body;
  const given = [...JSON.stringify(components).matchAll(/"title":"(\w+)"/g)].map(
    ([, name]) => name,
  );
  const classes = readdirSync(join(folder, document)).flatMap(
    (file) => /^.+(?=\.java$)/.exec(file) ?? [],
  );
  const source = readFileSync(join(folder, document, 'models.ts'), 'utf8');
  const types = [...source.matchAll(/^export (?:interface|enum) (\w+)/gm)].map(([, name]) => name);
  for (const names of [classes, types]) {
    expect(names).to.include.members(some);
    expect(
      names.filter((name) => !given.includes(name)),
      'invented names',
    ).to.eql([]);
  }
  return classes.map((name) => join(folder, document, `${name}.java`));
}

/** Each real message, request and answer, as a statement that compiles only if it fits its type. */
async function realValues(server) {
  const lesson = await recordTraffic(server);
  const json = { files: [{ name: 'maze.txt', content: '+-+\n|?|\n+-+' }] };
  const calls = [
    await callRoute(server, lesson, 'POST /api/levels', { json }),
    ...(await callEveryRoute(server, lesson)),
  ];
  const fits = (value, type) => (value ? `(${JSON.stringify(value)}) satisfies ${type};` : '');
  return [
    ...lesson.messages.map((message) => fits(message, 'Json<Socket>')),
    ...calls.flatMap(({ route, json, answer }) => [
      fits(json, `Sent<'${ROUTES[route].operationId}'>`),
      fits(answer.body, `Got<'${ROUTES[route].operationId}', ${answer.status}>`),
    ]),
  ];
}

describe('the code that Modelina and openapi-typescript generate', () => {
  const serve = useRunner();

  needs(existsSync(`${GENERATORS}/node_modules`), `Run \`npm ci --prefix ${GENERATORS}\`.`);
  needs(findProgram('javac'), 'Install default-jdk-headless.');

  it('has our names, compiles, and fits real messages and answers @long', async () => {
    const [server, folder] = [await serve({ levels: LEVELS }), folderWith()];
    await run(process.execPath, [`${GENERATORS}/generate.js`, server.url, folder]);
    const javaFiles = [
      ...(await expectNames(server, folder, 'asyncapi', ['Board', 'Square', 'MoveRequest'])),
      ...(await expectNames(server, folder, 'openapi', ['Board', 'Replay', 'RefusedLevel'])),
    ];
    await run('javac', ['-d', join(folder, 'classes'), ...javaFiles]);

    const file = join(folder, 'real.ts');
    writeFileSync(file, [TYPES, ...(await realValues(server))].join('\n'));
    const program = ts.createProgram([file], { strict: true, types: [], lib: ['lib.es2022.d.ts'] });
    const faults = ts
      .getPreEmitDiagnostics(program)
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'));
    expect(faults).to.eql([]);
  });
});
