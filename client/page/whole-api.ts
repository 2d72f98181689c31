import { Api } from '../sdk/api.js';
import { client } from './server.js';

/** With the routes that only the views which load late need. */
export const api = new Api(client.api.url);
