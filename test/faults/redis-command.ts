import { Redis } from 'ioredis';

/** One command, as an operator would type it into redis-cli. */
export async function sendRedisCommand({ port, options }, ...args) {
  const connection = new Redis({ host: '127.0.0.1', port, protocol: 2, retryStrategy: null, ...options });
  try {
    return await connection.call(...args);
  } finally {
    connection.disconnect();
  }
}
