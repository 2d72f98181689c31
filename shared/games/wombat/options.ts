import { isOn, numberOf, type Chosen, type NumberOption } from '../../engine/options.js';
import { DIAGONAL } from '../diagonal.js';

export const KEY_LIMIT: NumberOption<'keyLimit'> = {
  name: 'keyLimit',
  label: 'Keys that can be held',
  help: 'how many keys the player can hold',
  usual: 3,
  least: 1,
  most: 99,
};

export const WOMBAT_EVERY: NumberOption<'wombatEvery'> = {
  name: 'wombatEvery',
  label: 'Steps to each new wombat',
  help: 'after how many steps each new wombat appears',
  usual: 30,
  least: 1,
  most: 1000,
};

export interface DungeonOptions {
  readonly diagonal: boolean;
  readonly keyLimit: number;
  readonly wombatEvery: number;
}

export function dungeonOptionsIn(options: Chosen): DungeonOptions {
  return {
    diagonal: isOn(options, DIAGONAL),
    keyLimit: numberOf(options, KEY_LIMIT),
    wombatEvery: numberOf(options, WOMBAT_EVERY),
  };
}
