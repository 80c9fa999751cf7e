/** The parts of the map editor that only a GM loads. Other folders reach them by `mapEditor`. */
export { FogCard, GroundCard } from "./BrushCards";
export { fogTool, groundTool, resizeBrush } from "./brushTools";
export { BuildCard } from "./BuildCard";
export { buildTool } from "./buildTool";
export { DraftLayer } from "./DraftLayer";
export { buildControlKeyCommand, buildKeyCommand } from "./editorKeys";
