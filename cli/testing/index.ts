export type { Drawing } from '@mazecast/shared/levels/drawn';
export type { AnswerTo } from './answers.js';
export { assertBoard, diffBoards } from './boards.js';
export { Line } from './line.js';
export type { LineOptions, Traffic } from './line.js';
export { RawSocket } from './raw-socket.js';
export { startTestServer } from './test-server.js';
export type { TestServer, TestServerOptions } from './test-server.js';
