/** Returns a row's name, or else one made from its id. */
export const titleOf = ({ id, name }: Record<string, unknown>) =>
  (name as string) ||
  String(id)
    .replaceAll("_", " ")
    .replace(/^./, (first) => first.toUpperCase());
