/** What the page needs from a game. The rest of the page has no branch on which is being played. */
import type { ComponentType } from "preact";
import type { ClockView, TokenView } from "../wire";

export interface Vital {
  /** Its name in a `set` command. */
  key: string;
  label: string;
  value: number;
  most: number;
}

export interface GamePage {
  /** `mine` is the character whose Phases to mark. */
  Clock: ComponentType<{ clock: ClockView; mine?: TokenView }>;
  Sheet: ComponentType<{ token: TokenView }>;
  /** None while the sheet is secret. The first is drawn on the token. */
  vitals(token: TokenView): Vital[];
  figures(token: TokenView): string;
  dice: { usual: string; kinds: Record<string, string> };
}
