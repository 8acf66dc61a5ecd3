// Colyseus as someone would use it who wanted to keep their games: each move is written to Redis before it is answered.
// It checks no version and would count a resent move twice, so it does less than Mazemind.
import { Room, Server } from '@colyseus/core';
import { Encoder, schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { Redis } from 'ioredis';
import { applyMove, isDirection, START } from '../arena.mjs';

// Each room has a buffer of this size, which must hold its whole state.
Encoder.BUFFER_SIZE = Math.max(8192, Number(process.env.MAZE_SIZE) * 64);

// Writes that arrive together share a trip to Redis and a flush to its disk, as Mazemind's do.
const redis = new Redis(process.env.REDIS_URL, { enableAutoPipelining: true });

const Walker = schema({ position: t.uint8(), health: t.uint8(), death: t.uint16(), victory: t.uint16() });
const Picture = schema({ walkers: t.map(Walker) });

class MazeRoom extends Room {
  onCreate() {
    this.state = new Picture();
    this.patchRate = 100;
    this.onMessage('move', async (client, direction) => {
      if (!isDirection(direction)) return;
      const walker = this.state.walkers.get(client.sessionId);
      const { position, health, ending } = applyMove(walker, direction);
      await redis.hset(`maze:${this.roomId}`, client.sessionId, JSON.stringify({ position, health, ending }));
      walker.position = position;
      walker.health = health;
      if (ending !== 'room') walker[ending]++;
      client.send('at', [position, health]);
    });
  }

  onJoin({ sessionId }) {
    this.state.walkers.set(
      sessionId,
      new Walker({ position: START.position, health: START.health, death: 0, victory: 0 }),
    );
  }

  onLeave({ sessionId }) {
    this.state.walkers.delete(sessionId);
  }
}

// Its default heartbeat pings busy clients too, every 3 s. Mazemind's does not, so this spares it that cost.
const server = new Server({ transport: new WebSocketTransport({ pingInterval: 25_000 }), greet: false });
server.define('maze', MazeRoom).filterBy(['maze']);
await server.listen(Number(process.env.PORT), '127.0.0.1');
console.log('The peer is listening.');
