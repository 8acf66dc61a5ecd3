// An Express application with Connect Four, and with Mazemind under /games.
import { mkdir, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import express from 'express';
import { createMazemind } from 'mazemind/server';
import { connect4 } from './connect4.mjs';

const { PORT = 3000, REDIS_URL: redis } = process.env;
const app = express();
app.get('/', (_request, response) => response.sendFile('connect4.html', { root: import.meta.dirname }));

const server = createServer(app);
await mkdir('results', { recursive: true });
const mazemind = await createMazemind({
  server,
  basePath: '/games',
  data: 'connect4-data',
  redis,
  games: [connect4],
  // This directory stands for your database. A result can arrive twice, so `resultId` is its primary key.
  onResult: (result) => writeFile(`results/${result.resultId}.json`, JSON.stringify(result), { flush: true }),
});
server.listen(PORT, () => console.log(`Connect Four is at http://localhost:${PORT}/ and Mazemind at /games/`));
process.once('SIGTERM', () => mazemind.close().then(() => server.close()));
