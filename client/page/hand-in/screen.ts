// All that the page knows of xterm.js.
import { FitAddon } from '@xterm/addon-fit';
import { Terminal } from '@xterm/xterm';
import styles from '@xterm/xterm/css/xterm.css' with { type: 'text' };
import { addStyles } from '../styles/add-styles.js';

/** The codes with which a program would make a link, or set the clipboard. */
const IGNORED_COMMANDS = [8, 52];
const NARROW_PX = 500;

export interface Screen {
  write(text: string): void;
  focus(): void;
  close(): void;
}

addStyles(styles);
passStylesThroughObjects();

export function openScreen(box: HTMLElement, typed: (text: string) => void): Screen {
  const terminal = new Terminal({
    fontFamily: getComputedStyle(box).getPropertyValue('--mono'),
    fontSize: box.clientWidth < NARROW_PX ? 12 : 15,
    cursorBlink: true,
    scrollback: 2000,
    // Dark blue on black cannot be read.
    minimumContrastRatio: 4.5,
    logLevel: 'off',
  });
  const fit = new FitAddon();
  terminal.loadAddon(fit);
  for (const command of IGNORED_COMMANDS) terminal.parser.registerOscHandler(command, () => true);
  // Tab leads on through the page, and Ctrl-V pastes, as they do everywhere else on Windows.
  terminal.attachCustomKeyEventHandler(
    ({ key, ctrlKey }) =>
      !(key === 'Tab' || (ctrlKey && (key === 'v' || (key === 'c' && terminal.hasSelection())))),
  );
  terminal.onData(typed);
  terminal.open(box);
  fit.fit();
  const observer = new ResizeObserver(() => box.clientWidth > 0 && fit.fit());
  observer.observe(box);
  return {
    write: (text) => terminal.write(text),
    focus: () => terminal.focus(),
    close() {
      observer.disconnect();
      terminal.dispose();
    },
  };
}

/**
 * The page's security policy forbids `style` elements and attributes, and xterm.js has no way to do without them.
 * What it writes into either is passed on through the browser's style objects, which the policy allows.
 */
function passStylesThroughObjects(): void {
  const create = document.createElement.bind(document) as (
    tag: string,
    options?: object,
  ) => HTMLElement;
  const createElement = (tag: string, options?: object): HTMLElement => {
    const element = create(tag === 'style' ? 'template' : tag, options);
    if (tag === 'style') {
      const sheet = addStyles('');
      Object.defineProperty(element, 'textContent', {
        set: (css: string) => sheet.replaceSync(css),
      });
    }
    if (tag === 'span') {
      const set = element.setAttribute.bind(element);
      element.setAttribute = (name, value) =>
        name === 'style' ? void (element.style.cssText = value) : set(name, value);
    }
    return element;
  };
  Object.assign(document, { createElement });
}
