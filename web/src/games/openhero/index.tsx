import {
  BatteryLow,
  Biohazard,
  Brain,
  CircleAlert,
  EyeClosed,
  Ghost,
  Hand,
  HeartCrack,
  Link,
  LocateFixed,
  Moon,
  Skull,
  Star,
} from "lucide-preact";
import type { OpenToken } from "../../wire";
import type { GamePage } from "../common/gamePage";
import { Sheet } from "./Sheet";
import { TickOrder } from "./TickOrder";
import { GLOSSARY } from "./glossary";
import { onDemand } from "../../ui/onDemand";

const Editor = onDemand(async () => (await import("./Editor")).Editor);

export const openhero: GamePage = {
  Clock: TickOrder,
  Sheet,
  Editor,
  vitals(token: OpenToken) {
    const { sheet } = token;
    if (!sheet) return [];
    return (["hp", "pr", "ar"] as const)
      .filter((key) => key !== "ar" || sheet.ar || token.ar)
      .map((key) => ({ key, label: key.toUpperCase(), value: token[key] ?? 0, max: sheet[key] }));
  },
  combatValues: ({ sheet }: OpenToken) => (sheet ? `AC ${sheet.ac} · BLOCK ${sheet.block}` : ""),
  derivedConditions: ["fatigued", "incapacitated", "dying"],
  badges: {
    fatigued: BatteryLow,
    incapacitated: Star,
    unconscious: Moon,
    dying: HeartCrack,
    dead: Skull,
    grappled: Hand,
    pinned: Link,
    poisoned: Biohazard,
    controlled: Brain,
    blind: EyeClosed,
    oblivious: CircleAlert,
    invisible: Ghost,
    located: LocateFixed,
  },
  repeatedFields: ["special", "called", "fling"],
  files: { accept: ".json", from: "Hexfall" },
  glossary: GLOSSARY,
  turnInBrief:
    "That is your TICK: move as far as you like of what is left for this Turn, then attack or pass it on. A blow from behind hits more easily, so mind your facing.",
  dice: { usual: "1d20", kinds: {} },
};
