import {
  Anvil,
  Bird,
  Bomb,
  Bot,
  Crosshair,
  Crown,
  Flame,
  Ghost,
  Hammer,
  Shield,
  Skull,
  Sparkles,
  Swords,
  User,
  Wind,
  Zap,
} from "lucide-preact";

// prettier-ignore
export const ICONS = new Map(Object.entries({
  anvil: Anvil, bird: Bird, bomb: Bomb, bot: Bot, crosshair: Crosshair, crown: Crown,
  flame: Flame, ghost: Ghost, hammer: Hammer, shield: Shield, skull: Skull, sparkles: Sparkles,
  swords: Swords, user: User, wind: Wind, zap: Zap,
}));

export interface Appearance {
  name: string;
  icon: string;
  colour: string | null;
  portrait?: string;
  owner?: string | null;
}

export const pictureUrl = (id: string) => `/pictures/${id}`;

export const iconOf = ({ icon }: Appearance) => ICONS.get(icon);

export const colourOf = ({ colour, owner }: Appearance) =>
  colour ?? (owner === null ? "#e5646c" : "#58a6ff");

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
