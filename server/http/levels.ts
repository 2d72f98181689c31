import { Router } from 'express';
import { accept } from '../../shared/engine/result.js';
import type { Services } from '../services.js';
import { answering } from './answers.js';

export function levelRoutes(services: Services): Router {
  const list = answering(services, async () => accept(await services.catalog.list()));
  return Router().get('/', list);
}
