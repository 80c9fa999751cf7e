/** Ids are users' text, and one such as "constructor" must not find what objects inherit. */
export const lookUp = <T>(record: Record<string, T>, id: string | null | undefined) =>
  id != null && Object.hasOwn(record, id) ? record[id] : undefined;
