// All that a program outside the project can depend on, read from a built package.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { withoutReferences } from '../support/references.js';
import { describeCommand } from './commands.js';
import { describeDeclarations } from './declarations.js';

/**
 * Each part is a JSON Schema, with the way that its values go: programs send those that go `in`, and
 * get those that come `out`. A type's name alone does not say which, so it has `either`.
 */
export async function readSurface(folder) {
  const load = (path) => import(pathToFileURL(resolve(folder, path)));
  const { exports } = JSON.parse(readFileSync(resolve(folder, 'package.json'), 'utf8'));
  const entries = Object.entries(exports).filter(([, target]) => target.types);
  const { modules, definitions } = describeDeclarations(
    entries.map(([, { types }]) => resolve(folder, types)),
  );
  const parts = {};
  for (const [index, [path, target]] of entries.entries()) {
    const name = path.replace('.', 'mazecast');
    const names = Object.keys(await load(target.default));
    const properties = Object.fromEntries(names.map((each) => [each, {}]));
    parts[name] = { way: 'out', schema: modules[index].values };
    parts[`${name} types`] = { way: 'either', schema: modules[index].types };
    parts[`${name} at run time`] = { way: 'out', schema: { type: 'object', properties } };
  }

  const { createProgram } = await load('dist/cli/program.js');
  const { SHIPPED_GAMES } = await load('dist/shared/games/shipped.js');
  parts.mazecast = { way: 'in', schema: describeCommand(createProgram(SHIPPED_GAMES)) };

  const { startTestServer } = await load(exports['./testing'].default);
  const server = await startTestServer();
  const protocol = await readProtocol(server.url).finally(() => server.close());
  // As it would be after a trip through a file: without undefined, and without the texts for people.
  const text = JSON.stringify({ parts: { ...parts, ...protocol }, definitions }, (key, value) =>
    key === 'description' && typeof value === 'string' ? undefined : value,
  );
  return JSON.parse(text);
}

async function readProtocol(url) {
  const get = async (path) => (await fetch(`${url}/api/${path}.json`)).json();
  const replay = await get('schemas/replay');
  const { paths, components } = withoutReferences(await get('openapi'));
  const parts = {
    'client message': { way: 'in', schema: await get('schemas/client') },
    'server message': { way: 'out', schema: await get('schemas/server') },
    'replay read': { way: 'in', schema: replay },
    'replay written': { way: 'out', schema: replay },
    'HTTP error': { way: 'out', schema: components.schemas.Error },
  };
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, { requestBody, responses, security = [{}] }] of Object.entries(methods)) {
      const route = `${method.toUpperCase()} ${path}`;
      const credentials = security.map((scheme) => Object.keys(scheme).join() || 'none');
      const body = requestBody?.content['application/json'].schema ?? {};
      const request = { type: 'object', properties: { body, credential: { enum: credentials } } };
      parts[route] = { way: 'in', schema: request };
      for (const [status, { content }] of Object.entries(responses)) {
        for (const [type, { schema }] of status === 'default' ? [] : Object.entries(content))
          parts[`${route} ${status} ${type}`] = { way: 'out', schema };
      }
    }
  }
  return parts;
}
