/** The toolbar's tools, and which of them this seat has. */
import { computed } from "@preact/signals";
import {
  BrickWall,
  CirclePlus,
  CloudFog,
  Group,
  LocateFixed,
  type LucideIcon,
  Mountain,
  MousePointer2,
  MoveRight,
  Pencil,
  Ruler,
} from "lucide-preact";
import { isGm, isReplaying } from "../../state/view";
import { scene } from "../../state/scene";
import { isOnlooker, type Tool } from "../../state/focus";

const entry = (name: Tool, icon: LucideIcon, label: string, key: string) => ({
  name,
  icon,
  label,
  key,
});

const SELECT = entry("select", MousePointer2, "Select and move", "V");
const RULER = entry("ruler", Ruler, "Measure", "M");
const SHARED = [RULER, entry("ping", LocateFixed, "Ping", "P"), entry("draw", Pencil, "Draw", "D")];
const ADD = entry("add", CirclePlus, "Add a token", "A");
const FIGHT = [
  entry("gather", Group, "Select several", "S"),
  entry("throw", MoveRight, "Knock back", "K"),
  ADD,
];
const MAP = [
  entry("build", BrickWall, "Build", "B"),
  entry("ground", Mountain, "Paint the ground", "G"),
  entry("fog", CloudFog, "Fog", "O"),
];

/** This seat's tools, in the toolbar's groups. */
export const availableTools = computed(() => {
  if (isReplaying.value) return [];
  if (scene.value) return isGm.value && !isOnlooker.value ? [[SELECT, ADD]] : [];
  if (isOnlooker.value) return [[SELECT, RULER]];
  return isGm.value ? [[SELECT, ...FIGHT], SHARED, MAP] : [[SELECT, ...SHARED]];
});
