/** Turns the server's snake_case names into words. */

export const withSpaces = (name: string) => name.replaceAll("_", " ");

export const sentenceCase = (name: string) =>
  withSpaces(name).replace(/^./, (first) => first.toUpperCase());
