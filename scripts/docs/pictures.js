import { join } from 'node:path';
import { launchChromium } from '../../test/support/browser.js';
import { STAFF_KEY, startRunner } from '../../test/support/runners.js';
import { serve } from '../../test/support/server.js';
import { buildNodeCode } from '../build/node-code.js';
import { buildPage } from '../build/page.js';
import { SCENES } from './scenes.js';

const VIEWPORT = { width: 1400, height: 760 };

/**
 * Sets up each scene on a server of its own, and saves what the page shows of it.
 * The reactions need a colour emoji font, such as Debian's fonts-noto-color-emoji.
 */
export async function takePictures(folder) {
  await Promise.all([buildNodeCode('dist'), buildPage('dist')]);
  const browser = await launchChromium();
  try {
    for (const [name, setUp] of Object.entries(SCENES))
      await takePicture(browser, setUp, join(folder, `${name}.png`));
  } finally {
    await browser.close();
  }
}

async function takePicture(browser, setUp, path) {
  const handIns = setUp.needsRunner && { runners: await startRunner(), staffKey: STAFF_KEY };
  // Without a public address, links would show a random port on the loopback address.
  const server = await serve({ publicUrl: 'http://maze.example', ...handIns });
  const page = await browser.newPage({ viewport: VIEWPORT, colorScheme: 'light' });
  try {
    await setUp(server, page);
    await page.screenshot({ path, animations: 'disabled' });
    console.log(`Wrote ${path}`);
  } finally {
    await page.close();
    await server.close();
  }
}
