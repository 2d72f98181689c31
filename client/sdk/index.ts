export type { Guide } from '@mazecast/shared/engine/guide';
export type { GameEvent } from '@mazecast/shared/engine/scene';
export type {
  BoardList,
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
} from '@mazecast/shared/protocol/bodies';
export type {
  AssistantList,
  ClassFacts,
  Classmates,
  CreatedAssistant,
  CreatedClass,
  EnrolledStudent,
  HandRequest,
  ReleasedNames,
  SpotlightGame,
  SpotlightLink,
} from '@mazecast/shared/protocol/class-bodies';
export type { ClassControl } from '@mazecast/shared/protocol/class-controls';
export type { AttemptList, ClassResults } from '@mazecast/shared/protocol/class-results';
export type { Checklist, ChecklistRow } from '@mazecast/shared/protocol/checklists';
export type { Attendee, StudentTile } from '@mazecast/shared/protocol/class-messages';
export type { ClientMessage } from '@mazecast/shared/protocol/client-messages';
export type { Reaction } from '@mazecast/shared/protocol/constants';
export type { ErrorCode } from '@mazecast/shared/protocol/errors';
export type {
  HandInDetail,
  HandInList,
  HandInReport,
  HandInSource,
  NewHandIn,
} from '@mazecast/shared/protocol/hand-ins';
export type {
  Marks,
  NewDecision,
  NewPaper,
  Paper,
  PaperDecision,
  PaperList,
} from '@mazecast/shared/protocol/papers';
export type { Replay } from '@mazecast/shared/protocol/replay';
export type {
  Board,
  ErrorMessage,
  Joined,
  Message,
  ServerMessage,
} from '@mazecast/shared/protocol/server-messages';
export type { Api } from './api.js';
export type { CallOptions } from './basic-api.js';
export type { AttendedClass } from './attended-class.js';
export type { StartOptions, WatchOptions } from './basic-client.js';
export type { MonitoredClass } from './classes.js';
export { Client, connect } from './client.js';
export { parseLink } from './parse-link.js';
export { MazecastError } from './errors.js';
export type { FailureCode, WaitOptions } from './errors.js';
export type { CastGame, CastTurn, GameSession, PlayedGame, WatchedGame } from './games.js';
export type { ConnectionState, Session, SessionEvent, SessionOptions } from './session.js';
export type { RunOptions, TerminalSession } from './terminal.js';
export type { Transport } from './transports.js';
