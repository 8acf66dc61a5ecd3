import { nanoid } from 'nanoid';
import { connectPlayer } from './clients.ts';
import { playRoute } from './maze-page.ts';
import { readRoute } from './players.ts';

/** Creates a group with a roster. `fetchReport` requests one of its routes as the owner. */
export async function createClass(server, names) {
  const token = nanoid();
  const teacher = connectPlayer(server.url, { token });
  const { group } = await teacher.send('group.create', { title: 'Secret Class' });
  const { members } = await teacher.send('group.addMembers', { group, names });
  const fetchReport = (path) =>
    fetch(`${server.url}/api/groups/${group}/${path}`, { headers: { Authorization: `Bearer ${token}` } });
  return { teacher, token, group, members, fetchReport };
}

export async function connectMember(server, { loginCode }) {
  const pupil = connectPlayer(server.url);
  await pupil.send('group.join', { loginCode });
  return pupil;
}

/** Walks the stored best route, and returns the points. */
export async function winMaze(server, player, code, name = 'Typed name') {
  const { maze } = await player.send('maze.look', { maze: code });
  return (await playRoute(player, maze, name, await readRoute(server, maze))).you.best.points;
}

export async function readPoints(player, group, period) {
  const { standings, tables } = await player.send('group.look', { group });
  return Object.fromEntries((tables[period] ?? standings).map(({ name, points }) => [name, points]));
}
