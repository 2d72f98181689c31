import { connect } from '@mazecast/client';
import { harmless } from '@mazecast/shared/basics/text';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { choicesIn } from '@mazecast/shared/games/options';
import type { BotMaker } from '../bots/bot.js';
import { builtInBot, usualStrategy } from '../bots/built-in.js';
import { holdContest } from '../bots/contest.js';
import { findEntries } from '../bots/entrants.js';
import { checkFlags, isContest, WATCHABLE_PACE_MS, type BotFlags } from '../bots/flags.js';
import { refuseMistakenArguments } from '../bots/mistaken-arguments.js';
import { build } from '../bots/program.js';
import { rehearse } from '../bots/rehearsal.js';
import { playAlone } from '../bots/solo.js';
import { classCodeOf, serverFor } from '../class/joining.js';
import { Failure } from '../failure.js';
import { firstLevel, levelOnServer } from '../levels.js';

export async function run(gameSet: GameSet, given: string[], flags: BotFlags): Promise<void> {
  const levels = given.length > 0 ? [...new Set(given)] : [firstLevel(gameSet)];
  checkFlags(levels, flags);
  await refuseMistakenArguments(gameSet, levels, flags.program ?? []);
  if (isContest(flags)) return holdContest(gameSet, levels, flags);
  const [name] = flags.name ?? [];
  // Bots that fill a class have no other end, so for them these signals are no failure.
  if (flags.class !== undefined && flags.games === undefined)
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit());

  const [entry] = findEntries(flags.program ?? [], [], {});
  const onNotes = (text: string): void => void process.stderr.write(harmless(text));
  const built =
    entry && (await build(entry, flags.moveTime, { entries: [entry], isContest: false, onNotes }));
  if (built && 'problem' in built) throw new Failure(`${built.name} cannot play. ${built.problem}`);
  const makeBot = built?.makeBot ?? builtInBot(gameSet, flags.strategy);
  if (flags.class !== undefined) return fillClass(gameSet, levels.join(), makeBot, flags);

  const usualName = (ruleset: string): string => {
    if (entry) return entry.isSource ? entry.name : 'bot';
    return `${flags.strategy ?? usualStrategy(gameSet, ruleset)} bot`;
  };
  const entrantFor = (ruleset: string) => ({ name: name ?? usualName(ruleset), makeBot });
  await playAlone(gameSet, levels, entrantFor, flags);
}

async function fillClass(
  gameSet: GameSet,
  level: string,
  makeBot: BotMaker,
  flags: BotFlags,
): Promise<void> {
  const code = classCodeOf(flags.class ?? '');
  const client = connect(serverFor(flags), { timeoutMs: 60_000 });
  try {
    await rehearse(client, {
      start: {
        level: (await levelOnServer(gameSet, client, level)).id,
        class: code,
        ...choicesIn(gameSet, flags),
      },
      count: flags.count ?? 1,
      name: flags.name?.[0],
      games: flags.games ?? Infinity,
      paceMs: flags.pace ?? 2 * WATCHABLE_PACE_MS,
      maxTurns: flags.maxTurns,
      makeBot,
    });
  } finally {
    client.close();
  }
}
