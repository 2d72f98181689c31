import { startTestServer } from '../../cli/testing/index.js';
import { ERRORS } from '../../shared/protocol/errors.js';
import { code, FieldLists } from './field-lists.js';

export const MESSAGES_PAGE = 'docs/reference/messages.md';

const MOST_ANSWER_FIELDS = 5;

/** The text of the page, from the documents that a server gives out. */
export async function messagesPage() {
  const [asyncApi, openApi] = await fetchDocuments();
  return `# Messages, routes and errors

\`npm run docs\` writes this page from the schemas in \`shared/protocol/\`, so make any change there.
[Protocol](protocol.md) explains how the parts work together. A field with \`?\` may be left out.
Parentheses hold a field's values, braces the fields of an object, and square brackets mark a list of objects.

## From the client

${messageTable(asyncApi, 'receiveRequests', ['type', 'id'])}

## From the server

${messageTable(asyncApi, 'sendNews', ['type'])}

## Routes

A route that is marked † needs \`Authorization: Bearer KEY\`, and one that is marked ‡ may have it.
A large answer is given by its name in the OpenAPI document.

${routeTable(openApi)}

## Controls

${controlTable(openApi)}

## Errors

${errorTable()}
`;
}

async function fetchDocuments() {
  const server = await startTestServer();
  const fetchOne = async (name) => (await fetch(`${server.url}/api/${name}.json`)).json();
  try {
    return await Promise.all(['asyncapi', 'openapi'].map(fetchOne));
  } finally {
    await server.close();
  }
}

function messageTable(document, operation, leftOut) {
  const fields = new FieldLists(document);
  const rows = document.operations[operation].messages.map(({ $ref }) => {
    const { name, summary, payload } = document.channels.socket.messages[$ref.split('/').at(-1)];
    return [code(name), summary, fields.explained(payload, leftOut)];
  });
  return table(['Type', 'Meaning', 'Fields'], rows);
}

function routeTable(document) {
  const fields = new FieldLists(document);
  const rows = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => {
      const { summary, parameters, requestBody, responses } = operation;
      const body = jsonOf(requestBody);
      const takes = parameters
        .filter((parameter) => parameter.in === 'query')
        .map(({ name, description }) => `${code(`?${name}=`)}: ${description}`);
      if (body) takes.push(isControl(body) ? 'One [control](#controls).' : fields.explained(body));
      const [, success] = Object.entries(responses).find(([status]) => status < 300);
      return [
        code(`${method.toUpperCase()} ${path}`) + keyMark(operation),
        summary,
        takes.join('<br>'),
        answerOf(fields, jsonOf(success) ?? {}),
      ];
    }),
  );
  return table(['Route', 'Meaning', 'Takes', 'Gives'], rows);
}

const jsonOf = (part) => part?.content['application/json']?.schema;
const isControl = ({ $ref }) => $ref.endsWith('/ClassControl');

/** A large answer goes by its name in the OpenAPI document. */
function answerOf(fields, schema) {
  const { title, properties = {} } = fields.resolve(schema);
  return Object.keys(properties).length > MOST_ANSWER_FIELDS ? title : fields.names(schema);
}

function keyMark({ security }) {
  if (!security) return '';
  return security.every((way) => way.key) ? ' †' : ' ‡';
}

function controlTable(document) {
  const fields = new FieldLists(document);
  const rows = document.components.schemas.ClassControl.oneOf.map((control) => {
    const { action } = fields.resolve(control).properties;
    return [code(action.const), action.description, fields.explained(control, ['action'])];
  });
  return table(['Action', 'Meaning', 'Fields'], rows);
}

/** The documents give the status and meaning only of the codes that a route has, so this reads the list. */
function errorTable() {
  const rows = Object.entries(ERRORS).map(([name, { status, retryable, meaning }]) => [
    code(name),
    retryable ? `${status}, retryable` : String(status),
    meaning,
  ]);
  return table(['Code', 'HTTP status', 'Meaning'], rows);
}

function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(headings), `|${'---|'.repeat(headings.length)}`, ...rows.map(line)].join('\n');
}
