import axe from 'axe-core';
import { expect } from 'chai';
import { chromium } from 'playwright-core';
import { afterTest } from './cleanup.js';
import { PATIENCE } from './patience.js';
import { findProgram, needs } from './programs.js';

// The headless shell is the same engine without the browser's windows, and takes half the CPU.
const CHROMIUM = findProgram(
  process.env.MAZECAST_CHROMIUM ?? 'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
);

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

export function launchChromium() {
  return chromium.launch({
    executablePath: CHROMIUM,
    // A name that is not localhost shows the page as plain http really is: without secure-context APIs.
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-proxy-server',
      '--host-resolver-rules=MAP classroom.test 127.0.0.1',
    ],
  });
}

/** Gives `visit`, which opens a page in a fresh profile. A script error or a blocked load fails the test. */
export function useBrowser() {
  let browser;
  needs(
    CHROMIUM,
    'The browser tests need Chromium: "apt install chromium-headless-shell", or set MAZECAST_CHROMIUM to a Chrome binary.',
  );
  before(async () => (browser = await launchChromium()));
  after(() => browser?.close());

  return async function visit(url, options = {}) {
    const context = await browser.newContext(options);
    const faults = [];
    context.setDefaultTimeout(PATIENCE.timeoutMs);
    context.on('weberror', (error) => faults.push(error.error().stack));
    context.on(
      'console',
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    afterTest(async () => {
      await context.close();
      expect(faults).to.eql([]);
    });
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
}

export async function expectAccessible(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  for (const theme of ['dark', 'light']) {
    const violations = await page.evaluate(async (chosen) => {
      document.documentElement.dataset.theme = chosen;
      // Every rule runs. Only the description of each element that passes is left out.
      return (await window.axe.run({ resultTypes: ['violations'] })).violations;
    }, theme);
    expect(
      violations.map(
        ({ id, nodes }) => `${theme} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
      ),
    ).to.eql([]);
  }
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const seeTurn = (page, turn) =>
  page.locator('.info').first().getByText(`Turn: ${turn}`, { exact: true }).waitFor();
export const seeText = (page, text) =>
  page.getByText(text).locator('visible=true').first().waitFor();
export const gameOn = (page) => page.url().split('/').at(-1).split('?')[0];

export async function rowsOn(page) {
  return (await page.locator('.stage pre').first().textContent()).split('\n').slice(0, -1);
}

export async function playFromLobby(page, level) {
  await button(page, `Play ${level}`).click();
  await seeTurn(page, 0);
  return gameOn(page);
}

export async function enterCode(page, code) {
  await page.getByLabel('code').fill(code.toLowerCase());
  await page.keyboard.press('Enter');
}

export async function giveName(page, name) {
  await page.getByLabel('Your name', { exact: true }).and(page.locator('#name')).fill(name);
  await page.keyboard.press('Enter');
}

export async function joinFromLobby(page, code, name) {
  await enterCode(page, code);
  await giveName(page, name);
  return page;
}

export async function pressAll(page, keys) {
  for (const key of keys) await page.keyboard.press(key);
}
