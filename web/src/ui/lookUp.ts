/**
 * Returns a record's own value for an id. Users choose ids, so "constructor" must not find an
 * inherited one.
 */
export const lookUp = <T>(record: Record<string, T>, id: string | null | undefined) =>
  id != null && Object.hasOwn(record, id) ? record[id] : undefined;
