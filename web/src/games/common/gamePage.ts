/** The interface that each game gives the page. No other code depends on which game is played. */
import type { LucideIcon } from "lucide-preact";
import type { ComponentType } from "preact";
import type { FieldName, FieldType } from "../../state/commandTypes";
import type { ClockView, TokenView } from "../../wire";
import type { GlossaryEntry } from "./glossary";

/** A way to count a roll, other than as a total. */
export type DiceKind = NonNullable<FieldType<"roll", "as">>;

export interface Vital {
  /** The vital's name in a `set` command. */
  key: string;
  label: string;
  value: number;
  max: number;
}

export interface EditorProps {
  /** The sheet as written. The server derives the values that it leaves out. */
  sheet: Record<string, unknown>;
  /** The server's summary of the last valid draft. */
  sheetSummary: unknown;
  onChange: (sheet: Record<string, unknown>) => void;
  /** The names of the other characters that this one's player has. */
  others: string[];
  /** Returns the summary of one of those characters' sheets, or null if it cannot be read. */
  summaryOf: (name: string) => Promise<unknown>;
  /** Rolls a skill or characteristic. It is undefined while the character has no token. */
  onRoll?: (name: string) => void;
}

export interface GamePage {
  /** Shows the game's clock, marking the turns of `mine`. */
  Clock: ComponentType<{ clock: ClockView; tokens: TokenView[]; mine?: TokenView }>;
  Sheet: ComponentType<{ token: TokenView }>;
  Editor: ComponentType<EditorProps>;
  /** Whether the server lays out its sheets for play. If not, a sheet opens in its editor. */
  hasPlaySheet?: boolean;
  /** Returns a sheet's total points from its summary, in a game that has prices. */
  totalPoints?: (sheetSummary: unknown) => number;
  /** Returns a token's vitals, or none if its sheet is secret. The first is drawn on the token. */
  vitals(token: TokenView): Vital[];
  combatValues(token: TokenView): string;
  /** The conditions that follow from the vitals, and so cannot be switched. */
  derivedConditions: string[];
  /** The conditions that are drawn on a token. */
  badges: Record<string, LucideIcon>;
  /** The parts of an attack that "Again" repeats, besides its weapon and its target. */
  repeatedFields: FieldName<"attack">[];
  /** The character files that the game can import. */
  files: { accept: string; from: string };
  glossary: GlossaryEntry[];
  /** What a character can do on their turn, in a sentence or two. */
  turnInBrief: string;
  /** Whether the game's rules read an object's mass. */
  weighsObjects?: boolean;
  dice: { usual: string; kinds: Partial<Record<DiceKind, string>> };
}
