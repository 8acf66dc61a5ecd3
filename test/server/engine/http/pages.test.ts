import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { connectPlayer } from '../../../support/clients.ts';
import { startServer } from '../../../support/server.ts';
import { useEmbedded } from '../../../support/stores.ts';

const createStore = useEmbedded();

/** Unlike `fetch`, it neither normalizes the path nor decompresses the response. */
async function get({ url }, path, { method, ...headers } = {}) {
  const [response] = await once(request(url, { path, method, headers, agent: false }).end(), 'response');
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

test('every page is the one app, under a policy that allows nothing from elsewhere and nothing inline', async () => {
  const server = await startServer(createStore());
  const front = await get(server, '/');
  expect(front.headers).toMatchObject({
    'content-type': expect.stringContaining('text/html'),
    'cache-control': 'no-cache',
  });
  const policy = front.headers['content-security-policy'];
  for (const rule of ["default-src 'none'", "script-src 'self';", "frame-ancestors 'none'"])
    expect(policy).toContain(rule);
  expect(policy).not.toMatch(/unsafe|\*|https?:/);
  for (const path of ['/m/classic', '/r/RCDFG', '/P/pcdfg/', '/board', '/board/daily', '/editor', '/?from=chat']) {
    const page = { status: 200, body: front.body, headers: { 'content-security-policy': policy } };
    expect(await get(server, path), path).toMatchObject(page);
  }
});

test('pages come compressed as the browser asks, and not again while they are unchanged', async () => {
  const server = await startServer(createStore());
  const { body: page } = await get(server, '/');
  const script = `/${/src="\.\/(assets[^"]+)"/.exec(page)[1]}`;
  const { body } = await get(server, script);
  expect(gunzipSync((await get(server, '/m/classic', { 'accept-encoding': 'br, gzip' })).body)).toEqual(page);
  expect((await get(server, script, { 'accept-encoding': 'br;q=0, gzip;q=0' })).body).toEqual(body);
  for (const [encoding, unpack] of Object.entries({ br: brotliDecompressSync, gzip: gunzipSync })) {
    const packed = await get(server, script, { 'accept-encoding': encoding });
    expect([packed.headers['content-encoding'], unpack(packed.body)]).toEqual([encoding, body]);
    const again = await get(server, script, { 'accept-encoding': encoding, 'if-none-match': packed.headers.etag });
    expect(again.status).toBe(304);
  }
});

test('odd requests get a plain answer, and never a file from outside the pages', async () => {
  const server = await startServer(createStore());
  const statuses = {
    '/../mazemind.js': 404,
    '/%2e%2e/mazemind.js': 404,
    '/..%2f..%2fpackage.json': 404,
    '/%': 404,
    '/%00': 404,
    '//elsewhere.example': 404,
    '*': 404,
    '/m/': 404,
    '/m/%E0%A4%A': 200,
    '/healthz?probe': 200,
    '/api/': 404,
    '/api/mazes/%00/board': 404,
    '/api/mazes/MCDFG/board': 404,
    '/api/mazes/MCDFG/board.csv': 404,
    '/api/mazes/CLASSIC/board': 200,
    '/api/mazes/classic/board?offset=-1': 400,
    '/api/mazes/classic/board?offset=999999999&%': 200,
    '/api/mazes/classic/reveal': 403,
    '/socket.io/': 400,
    '/socket.io/?EIO=4&transport=polling&sid=__proto__': 400,
  };
  for (const [path, status] of Object.entries(statuses)) expect((await get(server, path)).status, path).toBe(status);
  expect(await get(server, '/', { method: 'POST' })).toMatchObject({ status: 405, headers: { allow: 'GET, HEAD' } });
  expect(await get(server, '/api/mazes/classic/board.csv', { method: 'HEAD' })).toMatchObject({ status: 200 });
  expect((await get(server, '/', { range: 'bytes=20-10' })).status).toBe(200);
});

test('assets are cached for good, and a server keeps the pages that it started with while they are rebuilt', async () => {
  const pages = createStore().data;
  mkdirSync(join(pages, 'assets'));
  const names = ['index.html', 'assets/app.js', 'assets/app.css'];
  for (const name of names) writeFileSync(join(pages, name), name);
  const server = await startServer(createStore(), { pages });
  rmSync(join(pages, 'assets/app.js'));
  for (const name of ['index.html', 'assets/app.css']) writeFileSync(join(pages, name), 'new');
  const answers = await Promise.all(names.map((name) => get(server, `/${name}`)));
  expect(answers.map(({ body }) => String(body))).toEqual(names);
  expect(answers[1].headers).toMatchObject({
    'cache-control': expect.stringContaining('immutable'),
    'content-type': 'text/javascript; charset=utf-8',
  });
});

test('the sites that are allowed to connect may frame the pages', async () => {
  const allowOrigin = ['https://a.example', 'http://b.example:8080'];
  const { headers } = await get(await startServer(createStore(), { allowOrigin }), '/');
  expect(headers['content-security-policy']).toMatch(/; frame-ancestors https:\/\/a.example http:\/\/b.example:8080$/);
});

test('a public URL with a path is the page’s base, whether or not the proxy strips that path', async () => {
  const server = await startServer(createStore(), { publicUrl: 'https://example.org/fun/games' });
  for (const prefix of ['', '/fun/games']) {
    const page = String((await get(server, `${prefix}/m/classic`)).body);
    expect(page).toContain('<base href="/fun/games/"');
    expect((await get(server, `${prefix}/${/src="\.\/(assets[^"]+)"/.exec(page)[1]}`)).status).toBe(200);
    expect((await server.json(`${prefix}/api/addresses`)).urls).toEqual(['https://example.org/fun/games']);
    expect(await connectPlayer(server.url + prefix).send('maze.look', { maze: 'classic' })).toMatchObject({
      kind: 'lobby',
    });
  }
  await expect(server.socket({ extraHeaders: { origin: 'https://example.org' } })).resolves.toBeDefined();
});
