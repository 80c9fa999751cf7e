import { computed } from "@preact/signals";
import { table } from "../table/connection";
import type { GamePage } from "./game";
import { hero5 } from "./hero5";
import { openhero } from "./openhero";

const GAMES: Record<string, GamePage> = { hero5, openhero };

export const game = computed(() => GAMES[table.value.ruleset]!);
