export type { GameEvent, Guide } from '../../shared/engine/ruleset.js';
export type {
  GameDetail,
  GameList,
  GameSummary,
  LevelDetail,
  LevelList,
  LevelReport,
  LevelSummary,
  LevelUpload,
  Review,
  UploadedLevel,
} from '../../shared/protocol/bodies.js';
export type {
  AttemptList,
  ClassControl,
  ClassFacts,
  Classmates,
  ClassResults,
  CreatedClass,
} from '../../shared/protocol/class-bodies.js';
export type { StudentTile } from '../../shared/protocol/class-messages.js';
export type { ClientMessage } from '../../shared/protocol/client-messages.js';
export type { Reaction } from '../../shared/protocol/constants.js';
export type { ErrorCode } from '../../shared/protocol/errors.js';
export type { Replay } from '../../shared/protocol/replay.js';
export type {
  Board,
  ErrorMessage,
  Joined,
  Message,
  ServerMessage,
} from '../../shared/protocol/server-messages.js';
export type { Api, CallOptions } from './api.js';
export type { MonitoredClass } from './classes.js';
export { Client, connect, parseLink } from './client.js';
export type { StartOptions, WatchOptions } from './client.js';
export { MazecastError } from './errors.js';
export type { FailureCode, WaitOptions } from './errors.js';
export type { GameSession, PlayedGame, WatchedGame } from './games.js';
export type { ConnectionState, Session, SessionEvent, SessionOptions } from './session.js';
