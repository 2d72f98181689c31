import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { connect } from '@mazecast/client';
import { causeOf } from '@mazecast/server/basics/failures';
import { PACKAGE_ROOT } from '@mazecast/server/basics/paths';
import { parseReplay, REPLAY_FORMAT } from '@mazecast/shared/protocol/replay';
import { Failure, orFail, REFUSED, WRONG_USAGE } from '../failure.js';
import { readText } from '../files.js';
import { parseScenarios } from '../scenarios/format.js';
import type { Scenario } from '../scenarios/format.js';
import { scenarioOf } from '../scenarios/from-replay.js';
import { asJunit } from '../scenarios/junit.js';
import { runScenario } from '../scenarios/runner.js';
import type { ScenarioResult } from '../scenarios/runner.js';
import { say } from '../terminal/text.js';
import { startTestServer } from '../testing/test-server.js';

interface Flags {
  readonly server?: string;
  readonly junit?: string;
  readonly shipped?: boolean;
}

export async function run(paths: string[], flags: Flags): Promise<void> {
  const all = flags.shipped ? [...paths, join(PACKAGE_ROOT, 'examples', 'scenarios')] : paths;
  if (all.length === 0)
    throw new Failure('Give scenario files or folders, or --shipped.', WRONG_USAGE);
  const scenarios: Scenario[] = [];
  for (const file of all.flatMap(filesAt)) scenarios.push(...(await load(file)));

  const own = flags.server === undefined ? await startTestServer() : undefined;
  const results: ScenarioResult[] = [];
  try {
    const client = connect(own?.url ?? flags.server ?? '');
    // One clear message, where the server is down, is better than one for each scenario.
    await client.api.levels();
    for (const scenario of scenarios) {
      if (scenario.file !== results.at(-1)?.scenario.file) say(scenario.file);
      results.push(reported(await runScenario(client, scenario)));
    }
  } finally {
    await own?.close();
  }

  const failed = results.filter(({ failure }) => failure).length;
  say(`\n${results.length - failed} passed, ${failed} failed`);
  if (failed > 0) process.exitCode = REFUSED;
  if (flags.junit !== undefined) save(flags.junit, asJunit(results));
}

function filesAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const files = readdirSync(path).filter((name) => /\.ya?ml$/i.test(name));
  if (files.length === 0) throw new Failure(`There is no .yaml file in ${path}.`);
  return files.sort().map((name) => join(path, name));
}

async function load(file: string): Promise<Scenario[]> {
  const text = await readText(file);
  const isReplay = text.trimStart().startsWith('{') && text.includes(`"${REPLAY_FORMAT}"`);
  return parseScenarios(
    file,
    isReplay ? orFail(scenarioOf(orFail(parseReplay(text), `${file}: `)), `${file}: `) : text,
  );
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

function save(path: string, report: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, report);
  } catch (error) {
    throw new Failure(`Cannot write ${path}: ${causeOf(error)}`);
  }
}
