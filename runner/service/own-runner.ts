import type { Settings } from './service.js';

/** The program that a server starts as its own runner. Its first message is `OwnSettings`. */
export const OWN_RUNNER = new URL('./own-runner-main.js', import.meta.url);

export interface OwnSettings extends Settings {
  readonly gameModules: readonly string[];
}
