import { causeOf } from '@mazecast/server/basics/failures';
import { Failure } from './failure.js';

/** Imports a module that uses libsql, whose binary is built for some platforms only. */
export async function importSqlite<Module>(load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    const [cause = ''] = causeOf(error).split('\n');
    if (!/libsql|neon|unsupported/i.test(cause)) throw error;
    throw new Failure(
      `SQLite cannot be loaded on this computer (${process.platform} on ${process.arch}), because its library, libsql, has no binary that runs here: ${cause}. ` +
        'On Windows on ARM, use the x64 build of Node, or WSL. On Linux, macOS and Windows on x64, run "npm ci" again without --omit=optional. Anywhere, "serve --redis URL" needs no SQLite.',
    );
  }
}
