import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import { lookup } from 'mrmime';

/** The extensions of the compressed copies that the build writes, by encoding, the best first. */
const EXTENSIONS = { br: '.br', gzip: '.gz' };

const INDEX = '/index.html';
const CLIENT_LIBRARY = '/client.js';

/**
 * The built web client. All of it is read into memory at the start, so a server goes on serving the pages that it
 * started with while its directory is rebuilt, and a request opens no file.
 */
export class Pages {
  /** The build writes it into the page, and it changes with any script or style. */
  readonly release: string;
  readonly #files: Map<string, Buffer>;
  readonly #etags = new Map<Buffer, string>();
  readonly #pagePaths: RegExp;

  /** `paths` are those of the games' pages, with `*` for a code. Without them, only the client library is served. */
  constructor(directory: string, paths: string[] | undefined, publicPath: string) {
    const page = readFileSync(join(directory, INDEX), 'utf8').replace('<base href="/"', `<base href="${publicPath}/"`);
    this.release = /<meta name="release" content="(\w+)"/.exec(page)?.[1] ?? '';
    this.#files = readFiles(directory)
      .set(INDEX, Buffer.from(page))
      .set(INDEX + EXTENSIONS.gzip, gzipSync(page));
    this.#files.delete(INDEX + EXTENSIONS.br);
    if (!paths) for (const name of this.#files.keys()) if (!name.startsWith(CLIENT_LIBRARY)) this.#files.delete(name);
    const patterns = ['', ...(paths ?? [])].map((path) =>
      path.split('/').filter(Boolean).map(toSegmentPattern).join(''),
    );
    this.#pagePaths = new RegExp(`^(${patterns.join('|')})/?$`, 'i');
  }

  serve({ headers }: IncomingMessage, response: ServerResponse, path: string): void {
    const isFile = this.#files.has(path);
    const name = isFile ? path : INDEX;
    // For any other path the page renders its own "not found" screen.
    const status = isFile || this.#pagePaths.test(path) ? 200 : 404;
    const accepted = headers['accept-encoding']
      ?.split(',')
      .map((each) => each.replace(/;\s*q=(?!0(\.0*)?$).*/, '').trim());
    const [encoding, extension = ''] =
      Object.entries(EXTENSIONS).find(
        ([each, extension]) => accepted?.includes(each) && this.#files.has(name + extension),
      ) ?? [];
    const body = this.#files.get(name + extension);
    if (!body) return void response.writeHead(404).end();
    const etag = this.#getEtag(body);
    response.setHeader(
      'Cache-Control',
      name.startsWith('/assets/') ? 'public, max-age=31536000, immutable' : 'no-cache',
    );
    response.setHeader('Vary', 'Accept-Encoding').setHeader('ETag', etag);
    if (status === 200 && headers['if-none-match']?.includes(etag)) return void response.writeHead(304).end();
    if (encoding) response.setHeader('Content-Encoding', encoding);
    const type = lookup(name)?.replace(/^text\/.*/, '$&; charset=utf-8') ?? 'application/octet-stream';
    response.writeHead(status, { 'Content-Type': type, 'Content-Length': body.length }).end(body);
  }

  #getEtag(body: Buffer): string {
    const etag = this.#etags.get(body) ?? `"${createHash('sha256').update(body).digest('base64url').slice(0, 16)}"`;
    this.#etags.set(body, etag);
    return etag;
  }
}

function readFiles(directory: string): Map<string, Buffer> {
  const names = readdirSync(directory, { recursive: true, encoding: 'utf8' });
  return new Map(
    names
      .filter((name) => statSync(join(directory, name)).isFile())
      .map((name) => [`/${name.replaceAll(sep, '/')}`, readFileSync(join(directory, name))]),
  );
}

function toSegmentPattern(segment: string): string {
  return segment === '*' ? '/[^/]+' : `/${segment.replace(/\W/g, '\\$&')}`;
}
