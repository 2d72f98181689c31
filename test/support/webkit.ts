// Playwright drives only its own build of WebKit, so the system's is driven over WebDriver.
import { existsSync, readdirSync } from 'node:fs';
import { afterTest, folderWith } from './cleanup.js';
import { isListening } from './nginx.js';
import { findProgram, freePort, launch, needs } from './programs.js';
import { http, until } from './server.js';

const [DRIVER, XVFB] = [findProgram('WebKitWebDriver'), findProgram('Xvfb')];

export function needsWebKit() {
  needs(DRIVER && XVFB, 'This test needs WebKit: "apt install webkit2gtk-driver xvfb".');
}

const miniBrowser = () =>
  readdirSync('/usr/lib')
    .flatMap((folder) =>
      ['4.0', '4.1'].map((api) => `/usr/lib/${folder}/webkit2gtk-${api}/MiniBrowser`),
    )
    .find(existsSync);

/** A browser of its own, on a screen of its own. It lasts for one test. */
export async function openWebKit(url) {
  const [display] = await launch(XVFB, ['-displayfd', '1', '-nolisten', 'tcp'], {
    stopWith: 'SIGTERM',
  }).says(/\d+(?=\n)/);
  const port = await freePort();
  const env = {
    DISPLAY: `:${display}`,
    HOME: folderWith(),
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
    no_proxy: '*',
  };
  launch(DRIVER, [`--port=${port}`], { env });
  await until(() => isListening(port));
  const call = async (path, json, method = 'POST') => {
    const { status, body } = await http(`http://127.0.0.1:${port}/session${path}`, {
      method,
      json,
    });
    if (status !== 200) throw new Error(`${path}: ${body.value.error} ${body.value.message}`);
    return body.value;
  };
  const browserOptions = { binary: miniBrowser(), args: ['--automation'] };
  const { sessionId } = await call('', {
    capabilities: { alwaysMatch: { 'webkitgtk:browserOptions': browserOptions } },
  });
  const command = (path, json) => call(`/${sessionId}/${path}`, json);
  afterTest(() => call(`/${sessionId}`, undefined, 'DELETE'));

  const run = (script) => command('execute/sync', { script: `return ${script}`, args: [] });
  const find = async (xpath) =>
    Object.values(
      await until(async () => (await command('elements', { using: 'xpath', value: xpath }))[0]),
    )[0];
  const page = {
    run,
    goto: (address) => command('url', { url: address }),
    see: (text) => until(() => run(`document.body.innerText.includes(${JSON.stringify(text)})`)),
    click: async (name) =>
      command(
        `element/${await find(`//*[self::button or self::a][@aria-label="${name}" or normalize-space()="${name}"]`)}/click`,
        {},
      ),
    type: async (id, text) =>
      command(`element/${await find(`//input[@id="${id}"]`)}/value`, { text }),
    press: (value) =>
      command('actions', {
        actions: [
          {
            type: 'key',
            id: 'keys',
            actions: ['keyDown', 'keyUp'].map((type) => ({ type, value })),
          },
        ],
      }),
  };
  await page.goto(url);
  return page;
}
