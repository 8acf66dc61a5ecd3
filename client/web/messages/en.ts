export * from './en/editor.ts';
export * from './en/group.ts';
export * from './en/maze.ts';
export * from './en/party.ts';
export * from './en/player.ts';
export * from './en/race.ts';
export * from './en/shell.ts';
export * from './en/team.ts';
