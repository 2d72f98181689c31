// Usage: node generate.js SERVER FOLDER. Writes what real generators make of a server's documents.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputProcessor, JavaFileGenerator, TypeScriptGenerator } from '@asyncapi/modelina';
import openapiTypeScript, { astToString } from 'openapi-typescript';

const [server, folder] = process.argv.slice(2);
const fetchDocument = async (name) => (await fetch(`${server}/api/${name}.json`)).json();

const typeScript = new TypeScriptGenerator({
  modelType: 'interface',
  mapType: 'record',
  rawPropertyNames: true,
});

for (const name of ['asyncapi', 'openapi']) {
  // Reading a document takes seconds, so both languages share the result.
  const input = await new InputProcessor().process(await fetchDocument(name));
  const models = await typeScript.generate(input);
  mkdirSync(join(folder, name));
  writeFileSync(
    join(folder, name, 'models.ts'),
    models.map(({ result }) => `export ${result}\n`).join(''),
  );
  await new JavaFileGenerator().generateToFiles(input, join(folder, name), { packageName: name });
}

const routes = await openapiTypeScript(await fetchDocument('openapi'));
writeFileSync(join(folder, 'routes.ts'), astToString(routes));
