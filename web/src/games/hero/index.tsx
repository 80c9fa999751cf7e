import {
  Brain,
  CircleAlert,
  EyeClosed,
  Flame,
  Frown,
  Ghost,
  Hand,
  HeartCrack,
  Hourglass,
  Link,
  Moon,
  Radar,
  ScanEye,
  Shield,
  ShieldPlus,
  Skull,
  Sparkles,
  Star,
  Wind,
} from "lucide-preact";
import type { ClockView, HeroClock, HeroToken, TokenView, SheetSummary } from "../../wire";
import type { GamePage } from "../common/gamePage";
import { Sheet } from "./Sheet";
import { GLOSSARY } from "./glossary";
import { onDemand } from "../../ui/onDemand";

const Editor = onDemand(async () => (await import("./Editor")).Editor);

const SEGMENTS = Array.from({ length: 12 }, (_, index) => index + 1);

function SpeedChart(props: { clock: ClockView; mine?: TokenView }) {
  const { turn, segment } = props.clock as HeroClock;
  const mine: HeroToken | undefined = props.mine;
  return (
    <div class="chart">
      <span class="turn">Turn {turn}</span>
      <ol aria-label="Segments">
        {SEGMENTS.map((each) => {
          const hasPhase = mine?.phases?.includes(each);
          return (
            <li
              key={each}
              class={hasPhase ? "marked" : undefined}
              aria-current={each === segment ? "step" : undefined}
              title={`Segment ${each}${hasPhase ? `: ${mine?.name} has a Phase` : ""}`}
            >
              {each}
            </li>
          );
        })}
      </ol>
    </div>
  );
}

export const hero: GamePage = {
  Clock: SpeedChart,
  Sheet,
  Editor,
  hasPlaySheet: true,
  totalPoints: (sheetSummary) => (sheetSummary as SheetSummary).totals.total,
  vitals(token: HeroToken) {
    const { sheet } = token;
    if (!sheet) return [];
    const keys =
      sheet.nature === "character" ? (["stun", "body", "end"] as const) : (["body"] as const);
    return keys.map((key) => ({
      key,
      label: key.toUpperCase(),
      value: token[key] ?? 0,
      max: sheet[key],
    }));
  },
  combatValues: ({ sheet, ocv, dcv }: HeroToken) => (sheet ? `OCV ${ocv} · DCV ${dcv}` : ""),
  derivedConditions: ["knocked_out", "dying", "dead"],
  badges: {
    stunned: Star,
    knocked_out: Moon,
    dying: HeartCrack,
    dead: Skull,
    dodging: Wind,
    bracing: Shield,
    holding: Hourglass,
    blocking: Shield,
    grabbed: Hand,
    entangled: Link,
    blind: EyeClosed,
    flashed: EyeClosed,
    surprised: CircleAlert,
    force_field: ShieldPlus,
    invisible: Ghost,
    desolid: Ghost,
    afflicted: Flame,
    awed: Frown,
    cowed: Frown,
    controlled: Brain,
    deluded: Sparkles,
    mind_read: ScanEye,
    scanned: Radar,
  },
  repeatedFields: ["maneuver", "location", "shots", "level", "text"],
  files: { accept: ".hdc,.json", from: "Hero Designer or Hexfall" },
  glossary: GLOSSARY,
  weighsObjects: true,
  turnInBrief:
    "That is your Phase: make a full move, or a half move and an attack. You can also Dodge, Recover, or Hold it for later. End Phase passes it on.",
  dice: { usual: "3d6", kinds: { normal: "Normal damage", killing: "Killing damage" } },
};
