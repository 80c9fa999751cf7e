import { computed } from "@preact/signals";
import { table } from "../state/view";
import type { GamePage } from "./common/gamePage";
import { hero } from "./hero";
import { openhero } from "./openhero";

const GAMES: Record<string, GamePage> = { hero5: hero, hero6: hero, openhero };

export const game = computed(() => GAMES[table.value.ruleset]!);
