// The types of all commands and views. Each game's protocol file adds its own to the two interfaces here.
import type * as v from 'valibot';

/** By name, the schema of each command. Its types, its validation and the protocol reference all come from it. */
export interface Commands {
  unsubscribe: v.GenericSchema<Record<string, string>>;
}

/** By kind of game, the view that its commands answer with. */
// biome-ignore lint/suspicious/noEmptyInterface: the games fill it in
export interface Views {}

export type CommandName = keyof Commands;

/** A command's payload as a client writes it. */
export type Payload<Name extends CommandName> = v.InferInput<Commands[Name]>;

/** The same, cleaned and with its defaults. */
export type Parsed<Name extends CommandName> = v.InferOutput<Commands[Name]>;

export type View = Views[keyof Views];

/** The kinds of game that have codes, and so can be subscribed to. */
export type GameName = { [Game in keyof Views]: Game extends keyof Views[Game] ? Game : never }[keyof Views];

export type ViewOf<Name extends CommandName> = Name extends `${string}.delete` | 'group.leave'
  ? undefined
  : Name extends `${infer Game extends keyof Views}.${string}`
    ? Views[Game]
    : undefined;
