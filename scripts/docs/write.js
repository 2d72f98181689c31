// Usage: npm run docs [-- --pictures]. Writes the generated page and, with the flag, docs/images/.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { MESSAGES_PAGE, messagesPage } from './messages-page.js';

const { values } = parseArgs({ options: { pictures: { type: 'boolean' } } });

writeFileSync(MESSAGES_PAGE, await messagesPage());
console.log(`Wrote ${MESSAGES_PAGE}`);

// The pictures need Chromium, and their random codes change every file, so they are taken on request.
if (values.pictures) {
  const { takePictures } = await import('./pictures.js');
  await takePictures('docs/images');
}
