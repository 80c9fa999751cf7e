/** Guesses the order of a building's files from their names. */

const RANKS: [RegExp, number][] = [
  [/cellar|basement|dungeon|crypt|underground|sewer/i, -1],
  [/roof/i, 20],
  [/attic|loft|top/i, 19],
  [/ground|base|lower|downstairs/i, 0],
  [/first/i, 1],
  [/second|upper|upstairs/i, 2],
  [/third/i, 3],
  [/fourth/i, 4],
];

/** Returns the files from the lowest storey up. Words that every name has say nothing. */
export function lowestFirst(files: File[]): File[] {
  const wordsOf = ({ name }: File) => name.split(/[^\p{L}]+/u);
  function rankOf(file: File): number {
    const own = wordsOf(file).filter(
      (word) => !files.every((each) => wordsOf(each).includes(word)),
    );
    return RANKS.find(([pattern]) => pattern.test(own.join(" ")))?.[1] ?? 0.5;
  }
  const byName = new Intl.Collator(undefined, { numeric: true });
  return files.toSorted((a, b) => rankOf(a) - rankOf(b) || byName.compare(a.name, b.name));
}
