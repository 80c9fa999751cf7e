import { type Appearance, colourOf, iconOf } from "./looks";

export const pictureUrl = (id: string) => `/pictures/${id}`;

export const initials = ({ name }: Appearance) =>
  name
    .split(/[\s_]+/, 2)
    .map((word) => [...word][0] ?? "")
    .join("")
    .toUpperCase();

/** Shows a token's portrait, icon or initials, for use outside the map. */
export function Emblem({ of }: { of: Appearance }) {
  const Icon = iconOf(of);
  return (
    <span class="emblem" style={{ background: colourOf(of) }} aria-hidden>
      {of.portrait ? <img src={pictureUrl(of.portrait)} alt="" /> : Icon ? <Icon /> : initials(of)}
    </span>
  );
}
