import { computed } from "@preact/signals";
import { table } from "../table/connection";
import type { GamePage } from "./game";
import { hero5 } from "./hero5";

const GAMES: Record<string, GamePage> = { hero5 };

export const game = computed(() => GAMES[table.value.ruleset]!);
