import { computed } from "@preact/signals";
import { table } from "../state/view";
import type { GamePage } from "./common/gamePage";
import { hero } from "./hero";
import { SIXTH_EDITION_GLOSSARY } from "./hero/glossary";
import { openhero } from "./openhero";

const GAMES: Record<string, GamePage> = {
  hero5: hero,
  hero6: { ...hero, glossary: SIXTH_EDITION_GLOSSARY },
  openhero,
};

export const game = computed(() => GAMES[table.value.ruleset]!);

const NEXT_EDITIONS: Record<string, { ruleset: string; edition: string }> = {
  hero5: { ruleset: "hero6", edition: "6th Edition" },
};

/** The edition to which this table can be copied, if there is one. */
export const nextEdition = computed(() => NEXT_EDITIONS[table.value.ruleset]);
