import { sandboxWarning } from '@mazecast/runner/running/bubblewrap';
import { complain } from '../terminal/text.js';

export function warnOfNoSandbox(): void {
  const warning = sandboxWarning();
  if (warning !== undefined) complain(warning);
}
