/** Works out who a typed whisper is for. */
import type { TableView } from "../../wire";

export type Whisper = { to: string; text: string } | { problem: string } | null;

const wordsOf = (text: string) => text.normalize("NFKC").toLowerCase().trim().split(/\s+/);

/**
 * Splits the text after "/w" into a recipient, who may be in quotes, and a message. An ambiguous
 * name ("Ann" or "Ann Marie") gives a problem. Returns null if the name or the message is missing.
 */
export function parseWhisper(typed: string, seats: TableView["seats"]): Whisper {
  const players = Object.entries(seats).map(([to, { name }]) => ({ to, name }));
  const people = [{ to: "gm", name: "GM" }, ...players];
  const [, quoted, message] = /^["“„](.+?)["”“]\s+(\S.*)/.exec(typed) ?? [];
  const named = people.find(({ name }) => wordsOf(name).join() === wordsOf(quoted ?? "").join());
  if (named && message) return { to: named.to, text: message };

  const words = wordsOf(typed);
  const found = people.filter(({ name }) => wordsOf(name).every((word, at) => word === words[at]));
  if (found.length > 1) {
    const names = found.map(({ name }) => name);
    return {
      problem: `It could be for ${names.join(" or ")}. Put the name in quotes: /w "${names[0]}" …`,
    };
  }
  if (!found[0]) return null;
  const name = new RegExp(`^\\s*(\\S+\\s*){${wordsOf(found[0].name).length}}`);
  const text = typed.replace(name, "");
  return text ? { to: found[0].to, text } : null;
}
