/** The meaning of one of a game's terms, for somebody who has never played it. */
export interface GlossaryEntry {
  /** The term as it is written, or an example of it if there is a `pattern`. */
  term: string;
  name: string;
  meaning: string;
  /** The source of a regular expression, for notation such as dice. */
  pattern?: string;
}

export const glossaryOf = (
  rows: [term: string, name: string, meaning: string, pattern?: RegExp][],
) =>
  rows.map(([term, name, meaning, pattern]): GlossaryEntry => ({
    term,
    name,
    meaning,
    pattern: pattern?.source,
  }));

// prettier-ignore
export const COMMON_GLOSSARY = glossaryOf([
  ["GM", "Game Master", "The person who runs the table, plays the foes and has the last word."],
  ["3d6", "Dice", "How many dice, and of how many sides: 3d6 is three six-sided dice. A number after it is added.", /(?<![\w½])\d*½?d\d+\b/],
]);
