import type { IncomingMessage } from 'node:http';
import { networkInterfaces } from 'node:os';
import proxyAddr from 'proxy-addr';
import { refuse } from '@mazecast/shared/basics/result';
import { causeOf, SetupError } from '../basics/failures.js';

export interface AddressOptions {
  readonly host?: string | undefined;
  /** The address behind a proxy, a path prefix included. */
  readonly publicUrl?: string | undefined;
  /** Origins of other pages that may connect, or `*`. */
  readonly allowOrigins?: readonly string[] | undefined;
  /** The proxies whose `X-Forwarded-For` is believed: addresses, ranges or `loopback`. */
  readonly trustProxy?: readonly string[] | undefined;
}

export const BAD_ORIGIN = refuse(
  'bad-origin',
  'Pages of another origin may not connect. See --allow-origin.',
);

const EVERY_INTERFACE = ['0.0.0.0', '::'];
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const VIRTUAL_INTERFACE = /^(docker|br-|veth|virbr|vmnet|vbox|utun|tun|tap|bridge|vEthernet)/i;

/** Knows who is calling, from which page, and by what address others can reach this server. */
export class Addresses {
  readonly host: string;
  /** Empty, or a path such as `/maze`. */
  readonly prefix: string;
  port = 0;
  private readonly publicUrl: URL | undefined;
  private readonly origins: readonly string[];
  private readonly trusts;
  private lan = { address: '', until: 0 };

  constructor({
    host = '127.0.0.1',
    publicUrl,
    allowOrigins = [],
    trustProxy = [],
  }: AddressOptions) {
    this.host = host;
    this.publicUrl = publicUrl === undefined ? undefined : webAddress(publicUrl, '--public-url');
    this.prefix = this.publicUrl?.pathname.replace(/\/+$/, '') ?? '';
    const allowed = allowOrigins.map((origin) =>
      origin === '*' ? origin : webAddress(origin, '--allow-origin').origin,
    );
    this.origins = this.publicUrl ? [...allowed, this.publicUrl.origin] : allowed;
    try {
      this.trusts = proxyAddr.compile([...trustProxy]);
    } catch (error) {
      throw new SetupError(`--trust-proxy needs addresses or ranges: ${causeOf(error)}`);
    }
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
    // A laptop changes network while it serves, but asking the system for every join is slow.
    if (performance.now() > this.lan.until)
      this.lan = { address: lanAddress(), until: performance.now() + 5000 };
    return `http://${this.lan.address}:${this.port}`;
  }

  clientOf(request: IncomingMessage): string {
    return request.socket.remoteAddress === undefined ? 'gone' : proxyAddr(request, this.trusts);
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
}

function parseUrl(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

function webAddress(text: string, flag: string): URL {
  const url = parseUrl(text);
  if (url && ['http:', 'https:'].includes(url.protocol)) return url;
  throw new SetupError(`${flag} needs an address that starts with http:// or https://.`);
}

/** Prefers a real network card to the bridges that containers and VPNs add. */
export function lanAddress(interfaces = networkInterfaces()): string {
  const candidates = Object.entries(interfaces).flatMap(([name, addresses = []]) =>
    addresses
      .filter(({ family, internal }) => family === 'IPv4' && !internal)
      .map(({ address }) => ({
        address,
        doubt: Number(VIRTUAL_INTERFACE.test(name) || address.startsWith('169.254.')),
      })),
  );
  return candidates.sort((a, b) => a.doubt - b.doubt)[0]?.address ?? '127.0.0.1';
}
