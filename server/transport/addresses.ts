import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import type { Logger } from 'pino';
import proxyAddr from 'proxy-addr';
import { causeOf } from '@mazecast/shared/basics/errors';
import { refuse } from '@mazecast/shared/basics/result';
import { SetupError } from '../basics/failures.js';
import { Networks } from './networks.js';

export interface AddressOptions {
  readonly host?: string | undefined;
  /** The address behind a proxy, a path prefix included. */
  readonly publicUrl?: string | undefined;
  /** Origins of other pages that may connect, or `*`. */
  readonly allowOrigins?: readonly string[] | undefined;
  /** The proxies whose `X-Forwarded-For` is believed: addresses, ranges or `loopback`. */
  readonly trustProxy?: readonly string[] | undefined;
  readonly log?: Logger | undefined;
}

export const BAD_ORIGIN = refuse(
  'bad-origin',
  'Pages of another origin may not connect. See --allow-origin.',
);

export const EVERY_INTERFACE = ['0.0.0.0', '::'];
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Knows who is calling, from which page, and by what address others can reach this server. */
export class Addresses {
  readonly host: string;
  /** Empty, or a path such as `/maze`. */
  readonly prefix: string;
  port = 0;
  private readonly publicUrl: URL | undefined;
  private readonly origins: readonly string[];
  private readonly trusts;
  /** Set until a proxy that is not trusted has been reported. */
  private proxyLog: Logger | undefined;
  private readonly networks = new Networks();

  constructor({
    host = '127.0.0.1',
    publicUrl,
    allowOrigins = [],
    trustProxy = [],
    log,
  }: AddressOptions) {
    this.host = host;
    this.proxyLog = trustProxy.length === 0 ? log : undefined;
    this.publicUrl = publicUrl === undefined ? undefined : webAddress(publicUrl, '--public-url');
    this.prefix = this.publicUrl?.pathname.replace(/\/+$/, '') ?? '';
    const allowed = allowOrigins.map((origin) =>
      origin === '*' ? origin : webAddress(origin, '--allow-origin').origin,
    );
    this.origins = this.publicUrl ? [...allowed, this.publicUrl.origin] : allowed;
    this.trusts = trustedProxies(trustProxy);
  }

  /** Where this machine itself reaches the server. */
  get localUrl(): string {
    const host = EVERY_INTERFACE.includes(this.host) ? '127.0.0.1' : this.host;
    return `http://${host.includes(':') ? `[${host}]` : host}:${this.port}`;
  }

  /** Undefined when only this machine can connect. */
  get roomUrl(): string | undefined {
    const url = this.shareUrl(undefined);
    return LOOPBACK.test(new URL(url).hostname) ? undefined : url;
  }

  /** The start of links to share. A name that the caller came by is kept, unless it is local to them. */
  shareUrl(hostHeader: string | undefined): string {
    if (this.publicUrl) return this.publicUrl.origin + this.prefix;
    if (!EVERY_INTERFACE.includes(this.host)) return this.localUrl;
    const cameBy = parseUrl(`http://${hostHeader ?? ''}`);
    if (cameBy && !LOOPBACK.test(cameBy.hostname)) return cameBy.origin;
    return this.networkUrls()[0] ?? this.localUrl;
  }

  /** The alternatives to `shareUrl`. Somebody who came by a name, or through a router, is told of none. */
  otherUrls(hostHeader: string | undefined): string[] {
    if (this.publicUrl || !EVERY_INTERFACE.includes(this.host)) return [];
    const [urls, chosen] = [this.networkUrls(), this.shareUrl(hostHeader)];
    return urls.includes(chosen) ? urls.filter((url) => url !== chosen) : [];
  }

  clientOf(request: IncomingMessage): string {
    if (request.socket.remoteAddress === undefined) return 'gone';
    if (this.proxyLog && request.headers['x-forwarded-for'] !== undefined) {
      this.proxyLog.warn(
        { proxy: request.socket.remoteAddress },
        "a request has X-Forwarded-For, which is ignored: if it came through your proxy, all visitors share one address's limits until you name the proxy in --trust-proxy",
      );
      this.proxyLog = undefined;
    }
    return withoutPort(proxyAddr(request, (hop, index) => this.trusts(withoutPort(hop), index)));
  }

  /** Programs send no origin, and are welcome. */
  allowsOrigin({ headers: { origin, host } }: IncomingMessage): boolean {
    if (origin === undefined || this.listsOrigin(origin)) return true;
    const page = parseUrl(origin);
    return page !== undefined && page.host === parseUrl(`${page.protocol}//${host ?? ''}`)?.host;
  }

  listsOrigin(origin: string): boolean {
    return this.origins.includes(origin) || this.origins.includes('*');
  }

  /** Proxies differ on whether they take the prefix off, so both forms are served. */
  withoutPrefix(url: string): string {
    if (this.prefix === '' || !url.startsWith(this.prefix)) return url;
    const rest = url.slice(this.prefix.length);
    if (rest.startsWith('/')) return rest;
    return rest === '' || rest.startsWith('?') ? `/${rest}` : url;
  }

  private networkUrls(): string[] {
    return this.networks
      .addresses()
      .map((address) => new URL(`http://${address}:${this.port}`).origin);
  }
}

function trustedProxies(proxies: readonly string[]) {
  const cure = 'Name the proxy by its address, a range such as 10.0.0.0/8, or "loopback".';
  // `proxy-addr` would read 1 as the address 0.0.0.1.
  const count = proxies.find((proxy) => /^(\d+|true)$/.test(proxy));
  if (count !== undefined) {
    throw new SetupError(
      `--trust-proxy ${count} would trust nobody: unlike Express's setting, it takes no number of hops, and no "true". ${cure}`,
    );
  }
  try {
    return proxyAddr.compile([...proxies]);
  } catch (error) {
    throw new SetupError(`--trust-proxy needs addresses or ranges: ${causeOf(error)}. ${cure}`);
  }
}

/** Some proxies, such as Azure's and IIS, forward `192.0.2.1:50712` or `[2001:db8::1]:50712`. */
function withoutPort(hop: string): string {
  if (isIP(hop) !== 0) return hop;
  const [, bracketed, plain] = /^(?:\[(.+)\]|([^:]+))(?::\d+)?$/.exec(hop) ?? [];
  return bracketed ?? plain ?? hop;
}

function parseUrl(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

function webAddress(text: string, flag: string): URL {
  const url = parseUrl(text);
  if (url && ['http:', 'https:'].includes(url.protocol)) return url;
  throw new SetupError(`${flag} needs an address that starts with http:// or https://.`);
}
