import { sentenceCase } from "../../ui/text";

/** Returns a row's name, or else one made from its id. */
export const titleOf = ({ id, name }: Record<string, unknown>) =>
  (name as string) || sentenceCase(String(id));
