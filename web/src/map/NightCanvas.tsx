import { BlurredCanvas } from "./BlurredCanvas";
import { paintNightAlone } from "./night";

/** Shades a dim or dark map. */
export const NightCanvas = () => <BlurredCanvas class="night" paint={paintNightAlone} />;
