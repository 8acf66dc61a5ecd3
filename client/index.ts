export type { CommandName, Payload } from '../shared/engine/commands.ts';
export { type ErrorCode, Refusal } from '../shared/engine/refusal.ts';
export type { Picture, SeatedPlayer } from '../shared/games/maze/picture.ts';
export type { BoardRow, MazeEvent } from '../shared/games/maze/protocol.ts';
export type { PartyView } from '../shared/games/party/protocol.ts';
export type { LadderView, PlayerView, RaceView } from '../shared/games/race/protocol.ts';
export { type Client, type ClientEvents, type ConnectOptions, connect } from './engine/client.ts';
export type { Status } from './engine/link.ts';
export type { GameView, MazeView } from './views.ts';
