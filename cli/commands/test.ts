import { join } from 'node:path';
import { connect, type Transport } from '@mazecast/client';
import { PACKAGE_ROOT } from '@mazecast/server/basics/paths';
import { causeOf } from '@mazecast/shared/basics/errors';
import { counted } from '@mazecast/shared/basics/text';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { parseReplay, REPLAY_FORMAT } from '@mazecast/shared/protocol/replay';
import { Failure, orFail, REFUSED, WRONG_USAGE } from '../failure.js';
import { readText, withWildcards, writeText } from '../files.js';
import { findScenarioFiles } from '../scenarios/finding.js';
import { parseScenarios, type Scenario } from '../scenarios/format.js';
import { scenarioOf } from '../scenarios/from-replay.js';
import { asFailedJunit, asJunit } from '../scenarios/junit.js';
import { runScenario, type ScenarioResult } from '../scenarios/runner.js';
import { say } from '../terminal/text.js';
import { startTestServerFor } from '../testing/test-server.js';

interface Flags {
  readonly server?: string;
  readonly filter?: readonly string[];
  readonly transport?: Transport;
  readonly junit?: string;
  readonly shipped?: boolean;
}

export async function run(gameSet: GameSet, paths: string[], flags: Flags): Promise<void> {
  const { junit } = flags;
  const results = await runAll(gameSet, withWildcards(paths), flags).catch((error: unknown) => {
    if (junit !== undefined) writeText(junit, asFailedJunit(causeOf(error)));
    throw error;
  });
  if (junit !== undefined) writeText(junit, asJunit(results));
}

async function runAll(gameSet: GameSet, paths: string[], flags: Flags): Promise<ScenarioResult[]> {
  const all = flags.shipped ? [...paths, join(PACKAGE_ROOT, 'examples', 'scenarios')] : paths;
  if (all.length === 0)
    throw new Failure('Give scenario files or folders, or --shipped.', WRONG_USAGE);
  const found = all.map(findScenarioFiles);
  for (const note of found.flatMap(({ skipped }) => skipped)) say(note);
  const files = found.flatMap((each) => each.files);
  const loaded = await loadAll(gameSet, files);
  const scenarios = chosen(loaded, flags.filter);

  const own = flags.server === undefined ? await startTestServerFor(gameSet) : undefined;
  const results: ScenarioResult[] = [];
  try {
    const client = connect(own?.url ?? flags.server ?? '', { transport: flags.transport });
    // One clear message, where the server is down, is better than one for each scenario.
    await client.api.levels();
    for (const scenario of scenarios) {
      if (scenario.file !== results.at(-1)?.scenario.file) say(scenario.file);
      results.push(reported(await runScenario(gameSet, client, scenario)));
    }
  } finally {
    await own?.close();
  }

  const failed = results.filter(({ failure }) => failure).length;
  const leftOut = loaded.length - scenarios.length;
  const rest = leftOut > 0 ? `, ${leftOut} left out by --filter` : '';
  say(`\n${results.length - failed} passed, ${failed} failed${rest}`);
  if (failed > 0) process.exitCode = REFUSED;
  return results;
}

/** A filter that matches nothing is a mistake, even where another one does match. */
function chosen(scenarios: Scenario[], filters: readonly string[] = []): Scenario[] {
  const matches = ({ name }: Scenario, filter: string): boolean =>
    name.toLowerCase().includes(filter.toLowerCase());
  for (const filter of filters) {
    if (!scenarios.some((scenario) => matches(scenario, filter)))
      throw new Failure(
        `No name holds "${filter}", among ${counted(scenarios.length, 'scenario')}.`,
      );
  }
  if (filters.length === 0) return scenarios;
  return scenarios.filter((scenario) => filters.some((filter) => matches(scenario, filter)));
}

async function loadAll(gameSet: GameSet, files: readonly string[]): Promise<Scenario[]> {
  const [scenarios, mistakes]: [Scenario[], string[]] = [[], []];
  for (const file of files) {
    try {
      scenarios.push(...(await load(gameSet, file)));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      mistakes.push(error.message);
    }
  }
  if (mistakes.length > 0) throw new Failure(mistakes.join('\n'));
  return scenarios;
}

async function load(gameSet: GameSet, file: string): Promise<Scenario[]> {
  const text = await readText(file);
  const isReplay = text.trimStart().startsWith('{') && text.includes(`"${REPLAY_FORMAT}"`);
  if (!isReplay) return parseScenarios(gameSet, file, text);
  const replay = orFail(parseReplay(gameSet, text), `${file}: `);
  return parseScenarios(gameSet, file, orFail(scenarioOf(gameSet, replay), `${file}: `));
}

function reported(result: ScenarioResult): ScenarioResult {
  const { scenario, failure } = result;
  say(`  ${failure ? 'FAIL' : 'ok  '} ${scenario.name}`);
  if (failure)
    say(
      `${`${scenario.file}:${failure.line}: ${failure.message}`.replace(/^(?=.)/gm, '       ')}\n`,
    );
  return result;
}
