/** A character's colour and emblem: those chosen for it, or else ones that follow from its name. */
// prettier-ignore
import {
  Anchor, Anvil, Atom, Axe, Bird, Bomb, Bot, Club, Crosshair, Crown, Diamond, Droplet, Feather,
  Flame, Gem, Ghost, Hammer, Key, Leaf, Magnet, Mountain, Shield, Skull, Sparkles, Swords,
  Tornado, User, Wind, Zap,
} from "lucide-preact";

// prettier-ignore
export const ICONS = new Map(Object.entries({
  anchor: Anchor, anvil: Anvil, atom: Atom, axe: Axe, bird: Bird, bomb: Bomb, bot: Bot, club: Club,
  crosshair: Crosshair, crown: Crown, diamond: Diamond, droplet: Droplet, feather: Feather,
  flame: Flame, gem: Gem, ghost: Ghost, hammer: Hammer, key: Key, leaf: Leaf, magnet: Magnet,
  mountain: Mountain, shield: Shield, skull: Skull, sparkles: Sparkles, swords: Swords,
  tornado: Tornado, user: User, wind: Wind, zap: Zap,
}));

// A change to either list changes how existing characters look. No emblem here is also the badge
// of a condition.
// prettier-ignore
const EMBLEMS = [
  "anchor", "anvil", "atom", "axe", "bird", "club", "crosshair", "crown", "diamond", "droplet",
  "feather", "gem", "hammer", "key", "leaf", "magnet", "mountain", "tornado", "zap",
];
// prettier-ignore
const COLOURS = [
  "#f2777f", "#ff9f5a", "#f0d264", "#b3dc5c", "#5fd68b", "#4fd6c8",
  "#62c4f5", "#86a2ff", "#b796ff", "#ea8ae6", "#ff9fc0", "#cfb08a",
];

export interface Appearance {
  name: string;
  icon: string;
  colour: string | null;
  portrait?: string;
}

/**
 * Picks from a list by the FNV-1a hash of a name. It reads nothing else, so a new name gives away
 * nothing of the old one. The numbered copies of a character all get the same.
 */
function pickedFor(name: string, list: string[]): string {
  let hash = 0x811c9dc5;
  for (const letter of name.replace(/ \d+$/, "")) {
    hash = Math.imul(hash ^ letter.codePointAt(0)!, 0x01000193);
  }
  return list[(hash >>> 4) % list.length]!;
}

/** Returns the emblem. With none, as for the icon "initials", the initials are shown. */
export const iconOf = ({ icon, name }: Appearance) => ICONS.get(icon || pickedFor(name, EMBLEMS));

export const colourOf = ({ colour, name }: Appearance) => colour ?? pickedFor(name, COLOURS);
