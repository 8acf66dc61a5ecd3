import { normaliseCode } from '../shared/engine/codes.ts';
import type { MazeEvent, MazeFrame } from '../shared/games/maze/protocol.ts';
import { applyFrame, type MazeSnapshot } from '../shared/games/maze/snapshot.ts';
import { type ConnectOptions, EngineClient } from './engine/client.ts';
import { groupAdapter } from './games/group/adapter.ts';
import { mazeAdapter } from './games/maze/adapter.ts';
import { partyAdapter } from './games/party/adapter.ts';
import { raceAdapter } from './games/race/adapter.ts';

declare module './engine/client.ts' {
  interface ClientEvents<Custom> {
    /** A maze's live picture after a frame, that frame's deaths, victories and records, and whether it was a whole one. */
    picture: [picture: MazeSnapshot, events: MazeEvent[], isAfresh: boolean];
  }
}

/** To play games of your own with types, name their definitions: `connect<typeof tally>(url)`. */
export function connect<Custom = never>(url: string, options: ConnectOptions = {}): Client<Custom> {
  return new Client(url, options);
}

/** The engine's client, with the built-in games' adapters and the mazes' live pictures. */
export class Client<Custom = never> extends EngineClient<Custom> {
  readonly #pictures = new Map<string, MazeSnapshot>();

  constructor(url: string, options: ConnectOptions) {
    super(url, options, { maze: mazeAdapter, race: raceAdapter, party: partyAdapter, group: groupAdapter });
    this.link.socket.on('maze.frame', (frame: MazeFrame) => this.#applyFrame(frame));
    this.on('forget', ({ game, code }) => game === 'maze' && this.#pictures.delete(code));
  }

  picture(maze: string): MazeSnapshot | undefined {
    return this.#pictures.get(normaliseCode(maze));
  }

  #applyFrame(frame: MazeFrame): void {
    const picture = applyFrame(this.#pictures.get(frame.maze), frame);
    this.#pictures.set(frame.maze, picture);
    this.emit('picture', picture, frame.events, frame.whole === true);
    // Views of a maze are never pushed, and a closed maze's has more in it.
    if (picture.closed && this.view('maze', frame.maze)?.closed === false) {
      this.refresh({ game: 'maze', code: frame.maze });
    }
  }
}
