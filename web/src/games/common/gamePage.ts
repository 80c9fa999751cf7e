/** What the page needs from a game. The rest of the page has no branch on which is being played. */
import type { LucideIcon } from "lucide-preact";
import type { ComponentType } from "preact";
import type { FieldName, FieldType } from "../../state/commandTypes";
import type { ClockView, TokenView } from "../../wire";
import type { GlossaryEntry } from "./glossary";

/** A way to count a roll, other than as a total. */
export type DiceKind = NonNullable<FieldType<"roll", "as">>;

export interface Vital {
  /** Its name in a `set` command. */
  key: string;
  label: string;
  value: number;
  max: number;
}

export interface EditorProps {
  /** As it is written: what is left out follows from the rest. */
  sheet: Record<string, unknown>;
  /** The server's word on the last draft that it could read. */
  sheetSummary: unknown;
  onChange: (sheet: Record<string, unknown>) => void;
  /** Missing while the character has no token to roll for. */
  onRoll?: (name: string) => void;
}

export interface GamePage {
  /** `mine` is the character whose turns to mark. */
  Clock: ComponentType<{ clock: ClockView; tokens: TokenView[]; mine?: TokenView }>;
  Sheet: ComponentType<{ token: TokenView }>;
  Editor: ComponentType<EditorProps>;
  /** None while the sheet is secret. The first is drawn on the token. */
  vitals(token: TokenView): Vital[];
  combatValues(token: TokenView): string;
  /** The conditions that follow from the vitals, and so cannot be switched. */
  derivedConditions: string[];
  /** The conditions that are drawn on a token. */
  badges: Record<string, LucideIcon>;
  /** The parts of an attack that "Again" repeats, besides its weapon and its target. */
  repeatedFields: FieldName<"attack">[];
  /** The character files that it can import. */
  files: { accept: string; from: string };
  glossary: GlossaryEntry[];
  /** What a character can do on their turn, in a sentence or two. */
  turnInBrief: string;
  dice: { usual: string; kinds: Partial<Record<DiceKind, string>> };
}
