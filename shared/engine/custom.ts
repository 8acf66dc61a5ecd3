// The types of the commands and views of a game that was made with `defineGame`.
import type { MatchList, MatchView } from './match.ts';

/** What a definition tells the type checker. It has no value at run time. */
export interface Typed<Name extends string = string, Payloads = unknown, View = unknown> {
  readonly types?: {
    name: Name;
    /** By whole command name, such as `tally.add`, what a client sends. */
    payloads: Payloads;
    /** All of the view, with `kind`, the code, `seq` and `turn`. */
    view: View;
  };
}

export type CustomName<Game> = Game extends Typed<infer Name> ? Name : never;

export type CustomCommand<Game> = Game extends Typed<string, infer Payloads> ? keyof Payloads & string : never;

export type CustomPayload<Game, Command> =
  Game extends Typed<string, infer Payloads> ? (Command extends keyof Payloads ? Payloads[Command] : never) : never;

/** The view of the game of that name, or of the game that a command belongs to. */
export type CustomView<Game, NameOrCommand> =
  Game extends Typed<infer Name, unknown, infer View>
    ? NameOrCommand extends Name | `${Name}.${string}`
      ? [NameOrCommand, View] extends [`${Name}.list`, { match: MatchView }]
        ? MatchList & { kind: Name }
        : View
      : never
    : never;
