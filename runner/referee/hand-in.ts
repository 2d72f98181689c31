import pLimit from 'p-limit';
import type { VerdictsSoFar } from '@mazecast/shared/protocol/hand-ins';
import { makeReport, type Report } from '@mazecast/shared/referee/report';
import { findingsOf } from '../reports/findings.js';
import { Apart } from '../running/apart.js';
import type { Examined, Order } from './examine.js';
import type { SourceFile } from './source-files.js';

/** What the hand-in's process is sent. Games and referees are code, so they go by their modules and the game's id. */
export interface Job extends Omit<Order, 'gameSet' | 'referee' | `on${string}`> {
  readonly gameModules: readonly string[];
  readonly game: string;
  /** Whether it tells of its verdicts as they come. */
  readonly isLive: boolean;
}

/** What it sends back. */
export type News =
  | { readonly step: string }
  | { readonly soFar: VerdictsSoFar }
  | { readonly sources: readonly SourceFile[] }
  | Examined;

const ENTRY = new URL('./hand-in-main.js', import.meta.url);

const underWay = new Set<Promise<Examined>>();
const secondTries = pLimit(1);

/** Referees a hand-in in a process of its own. Whatever goes wrong ends up in the report. */
export async function refereeHandIn(order: Order): Promise<Report> {
  const { findings, levels } = await examineHandIn(order);
  return makeReport(order, findings, levels);
}

export async function examineHandIn(order: Order): Promise<Examined> {
  // Not while a second try is waiting for the machine, or has it.
  const { first } = await secondTries(() => ({ first: tryOnce(order) }));
  let examined = await first;
  // A neighbour may have used up the disk or the memory, so the second try has none.
  if (examined.findings.isMachineFault)
    examined = await secondTries(() => Promise.all(underWay).then(() => tryOnce(order)));
  return examined;
}

function tryOnce(order: Order): Promise<Examined> {
  const examined = Promise.resolve()
    .then(() => examineIn(startReferee(), order))
    .catch((error: unknown) => ({ findings: findingsOf(error), levels: [] }))
    .finally(() => underWay.delete(examined));
  underWay.add(examined);
  return examined;
}

export function startReferee(): Apart<News> {
  return new Apart(ENTRY);
}

/** It rejects if the process dies. */
export async function examineIn(
  apart: Apart<News>,
  { gameSet, referee, onStep, onVerdicts, onSources, ...rest }: Order,
): Promise<Examined> {
  let examined: Examined | undefined;
  apart.onNews = (news) => {
    if ('step' in news) onStep?.(news.step);
    else if ('soFar' in news) onVerdicts?.(news.soFar);
    else if ('sources' in news) onSources?.(news.sources);
    else examined = news;
  };
  const [gameModules, game] = [gameSet.modules, referee.ruleset.id];
  apart.send({ ...rest, gameModules, game, isLive: onVerdicts !== undefined } satisfies Job);
  const fault = await apart.ended;
  if (!examined) throw fault;
  return examined;
}
