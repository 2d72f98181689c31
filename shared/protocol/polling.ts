// The bodies with which a client that has no WebSocket carries its messages over HTTP.
import * as z from 'zod';
import * as field from './fields.js';

const number = z
  .int()
  .positive()
  .describe('Counts these requests from 1. Repeating one does no harm.');

export const openedConnection = z
  .object({ key: z.string().describe('A secret, for `Authorization: Bearer`.') })
  .meta({ title: 'OpenedConnection' });

export const sending = z
  .object({
    number,
    messages: field.shortList(z.string(), 100).describe('Each is the text of one frame.'),
  })
  .meta({ title: 'Sending' });

export const fetching = z
  .object({
    number,
    waitMs: z
      .int()
      .min(0)
      .max(20_000)
      .describe('How long to wait while there is no message, up to 20,000.'),
  })
  .meta({ title: 'Fetching' });

export type Sending = z.infer<typeof sending>;
export type Fetching = z.infer<typeof fetching>;
