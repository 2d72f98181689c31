import { z } from 'zod';
import * as body from './bodies.js';
import { checklist } from './checklists.js';
import * as classBody from './class-bodies.js';
import { replay } from './replay.js';

export interface Route {
  readonly summary: string;
  readonly request?: z.ZodType;
  readonly response: z.ZodType;
  /** 200 unless given. */
  readonly status?: number;
  /** JSON unless given. */
  readonly mediaType?: string;
  /** Whether `Authorization: Bearer` must or may carry a key. */
  readonly key?: 'required' | 'optional';
}

const document = z.looseObject({});

/** Every HTTP route that programs use. The OpenAPI document is made from this. */
export const ROUTES: Readonly<Record<string, Route>> = {
  'GET /api/levels': { summary: 'The levels that anyone may play.', response: body.levelList },
  'POST /api/levels': {
    summary: 'Checks and stores a level.',
    request: body.levelUpload,
    response: body.uploadedLevel,
    status: 201,
  },
  'GET /api/levels/{id}': {
    summary: 'One level, cleaned, and as files.',
    response: body.levelDetail,
  },
  'GET /api/games': { summary: 'Public games that are being played.', response: body.gameList },
  'GET /api/games/{id}': {
    summary: 'One game, with its current board.',
    response: body.gameDetail,
    key: 'optional',
  },
  'GET /api/games/{id}/replay': {
    summary: 'The record of a finished game.',
    response: replay,
    key: 'optional',
  },
  'GET /api/games/{id}/review': {
    summary: "A finished game's odds, mistakes and luck.",
    response: body.review,
    key: 'optional',
  },
  'POST /api/classes': {
    summary: 'Creates a class.',
    request: classBody.newClass,
    response: classBody.createdClass,
    status: 201,
  },
  'GET /api/classes/{id}': {
    summary: "A class's name, link and course files.",
    response: classBody.classDetail,
  },
  'POST /api/classes/{id}/students': {
    summary: "Takes a name without starting a game, or checks a student's token.",
    request: classBody.newStudent,
    response: classBody.enrolledStudent,
    key: 'optional',
  },
  'POST /api/classes/{id}/leave': {
    summary: "Releases a student's own name. It needs their token.",
    response: classBody.done,
    key: 'required',
  },
  'POST /api/classes/{id}/checklists': {
    summary: "Reports a student's own checklist. It needs their token.",
    request: checklist,
    response: classBody.done,
    key: 'required',
  },
  'GET /api/classes/{id}/students/{student}/checklist': {
    summary: "One student's checklist, with its evidence.",
    response: checklist,
    key: 'required',
  },
  'DELETE /api/classes/{id}': {
    summary: 'Deletes a class and its games.',
    response: classBody.done,
    key: 'required',
  },
  'GET /api/classes/{id}/classmates': {
    summary: "The others' current games. A student's token will do.",
    response: classBody.classmates,
    key: 'required',
  },
  'POST /api/classes/{id}/controls': {
    summary: 'Applies one control.',
    request: classBody.classControl,
    response: classBody.done,
    key: 'required',
  },
  'GET /api/classes/{id}/students/{student}/attempts': {
    summary: "One student's games.",
    response: classBody.attemptList,
    key: 'required',
  },
  'GET /api/classes/{id}/results': {
    summary: 'The results.',
    response: classBody.classResults,
    key: 'required',
  },
  'GET /api/classes/{id}/results.csv': {
    summary: 'The results as CSV.',
    response: z.string(),
    mediaType: 'text/csv',
    key: 'required',
  },
  'GET /api/classes/{id}/results.xlsx': {
    summary:
      'The results as an Excel workbook. `?zone=Europe/Berlin` sets the time zone of its dates.',
    response: z.string().meta({ format: 'binary' }),
    mediaType: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    key: 'required',
  },
  'GET /api/asyncapi.json': { summary: 'The socket protocol, as AsyncAPI 3.', response: document },
  'GET /api/openapi.json': { summary: 'These routes, as OpenAPI 3.1.', response: document },
  'GET /api/schemas/{id}.json': {
    summary: 'The JSON Schema called client, server or replay.',
    response: document,
  },
  'GET /healthz': { summary: 'Whether the store can be used.', response: body.health },
  'GET /metrics': { summary: 'Prometheus metrics.', response: z.string(), mediaType: 'text/plain' },
};
