import { computed } from "@preact/signals";
import { BlurredCanvas } from "./BlurredCanvas";
import { paintFogAlone } from "./fog";
import { shownTable } from "./playback";

const hasFog = computed(() => shownTable.value.map.fog !== "off");

export const FogCanvas = () =>
  hasFog.value ? <BlurredCanvas class="fog" paint={paintFogAlone} /> : null;
