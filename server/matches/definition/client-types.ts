// The payload and view types that follow from a definition, for `connect<typeof game>()`.
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Typed } from '../../../shared/engine/custom.ts';
import type { MatchView } from '../../../shared/engine/match.ts';
import type { Envelope, SeatRange } from './definition.ts';

type Sent<Schema> = Schema extends StandardSchemaV1 ? StandardSchemaV1.InferInput<Schema> : unknown;

type Prefixed<Name extends string, Payloads> = {
  [Command in keyof Payloads & string as `${Name}.${Command}`]: Payloads[Command];
};

type MovePayloads<Code, MoveSchemas> = { look: Code & { spectate?: boolean } } & {
  [MoveName in keyof MoveSchemas]: Code & { turn: number; epoch?: number | string } & Sent<MoveSchemas[MoveName]>;
};

interface DefaultCreatorPayloads<SetupSchema> {
  create: { name: string; key?: string; bots?: string[]; listed?: boolean; invited?: string[] } & Sent<SetupSchema>;
  find: { name: string } & Sent<SetupSchema>;
}

type SeatPayloads<Code, SetupSchema, CreatorSchemas> = Omit<
  DefaultCreatorPayloads<SetupSchema>,
  keyof CreatorSchemas
> & {
  [CreatorName in keyof CreatorSchemas]: { name: string; key?: string } & Sent<CreatorSchemas[CreatorName]>;
} & Record<'start' | 'resign' | 'cancel' | 'claim' | 'rematch', Code> & {
    join: Code & { name: string };
    addBot: Code & { bot: string };
    list: Record<never, never>;
  };

/** The default for `waitingView`. Testing any field of the view then shows that the match has started. */
export type AbsentFields<View> = { [Field in keyof View]?: undefined };

export type ClientTypes<
  Name extends string,
  View,
  MoveSchemas,
  SetupSchema,
  Seats,
  WaitingView,
  CreatorSchemas,
> = Typed<
  Name,
  Prefixed<
    Name,
    MovePayloads<Record<Name, string>, MoveSchemas> &
      (Seats extends SeatRange
        ? SeatPayloads<Record<Name, string>, SetupSchema, CreatorSchemas>
        : { create: { key?: string } & Sent<SetupSchema> })
  >,
  Envelope<Name> & Record<Name, string> & (Seats extends SeatRange ? { match: MatchView } & (View | WaitingView) : View)
>;
