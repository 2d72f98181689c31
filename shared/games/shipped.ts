import { mazeReferee } from './dragon/referee/referee.js';
import { GameSet } from './game-set.js';
import { SHIPPED_RULESETS } from './list.js';
import { dungeonReferee } from './wombat/referee/referee.js';

export const SHIPPED_GAMES = new GameSet(SHIPPED_RULESETS, [mazeReferee, dungeonReferee]);
