import { createRequire } from 'node:module';
import { causeOf } from '@mazecast/shared/basics/errors';
import { SetupError } from '../../basics/failures.js';

/** Call it before importing any module that uses libsql. A failed `import` of that would end in a stack trace, even if caught. */
export function checkSqliteLoads(): void {
  try {
    createRequire(import.meta.url)('libsql');
  } catch (error) {
    const [cause = ''] = causeOf(error).split('\n');
    throw new SetupError(
      `SQLite cannot be loaded on this computer (${process.platform} on ${process.arch}), because its library, libsql, has no binary that runs here: ${cause}. ` +
        'On Windows, it needs VCRUNTIME140.dll, from Microsoft\'s "Visual C++ Redistributable". On Windows on ARM, use the x64 build of Node, or WSL. If the install left out optional packages, run it again with them. On any platform, "serve --redis URL" needs no SQLite.',
    );
  }
}
