/** Helpers over the generated types of commands and queries. */
import type { ActionOption, Command, DiceWanted, EnvelopeInput, Query } from "../wire";

type Message = Command | Query;

/** The command or query with this `do`. It is a union where the games' fields differ. */
export type MessageOf<Verb extends Message["do"]> = Extract<Message, { do: Verb }>;

type KeysOfUnion<T> = T extends unknown ? keyof T : never;

/** The names of a command's fields, in any game. */
export type FieldName<Verb extends Message["do"]> = KeysOfUnion<MessageOf<Verb>>;

type ValueInUnion<T, Key> = T extends unknown ? T[Key & keyof T] : never;

/** The type of one of a command's fields, in any game. */
export type FieldType<Verb extends Message["do"], Key extends FieldName<Verb>> = ValueInUnion<
  MessageOf<Verb>,
  Key
>;

/** Some of a command's fields, to be spread into it. */
export type FieldsOf<Verb extends Message["do"]> = Partial<Omit<MessageOf<Verb>, "do">>;

type UnknownFields<M> = M extends { do: infer Verb }
  ? Exclude<keyof M, KeysOfUnion<Extract<Message, { do: Verb }>> | keyof EnvelopeInput>
  : never;

/** Refuses a field that the command does not have, even one that comes from a spread. */
export type NoUnknownFields<M> = [UnknownFields<M>] extends [never]
  ? unknown
  : { unknownField: UnknownFields<M> };

/** The results that the page reads. */
interface Results {
  add_map: { id: string };
  add_scene: { id: string };
  save_character: { id: string };
  slide: { ids: string[]; scenery: number[] };
}

export type ResultOf<Verb> = Verb extends keyof Results ? Results[Verb] : object;

export type Reply<T> =
  { ok: true; result: T } | { ok: false; error: string; can_force?: boolean; wants?: DiceWanted };

/**
 * Completes a command that the server offered, with values for the fields that it described.
 * Neither is known before run time, so this is where the type is taken on trust.
 */
export const offeredCommand = <C extends Command = Command>(
  offer: Pick<ActionOption, "command">,
  values: object = {},
) => ({ ...offer.command, ...values }) as C;
