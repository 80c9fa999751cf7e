import { Card } from "../../features/editor/cardControls";
import { tool } from "../../state/focus";
import { knockbackDraft } from "../../features/combat/knockback";
import { mapEditor } from "../../features/editor/mapEditor";
import { onDemand } from "../../ui/onDemand";

const AddTokenCard = onDemand(
  async () => (await import("../../features/editor/AddTokenCard")).AddTokenCard,
);
const DrawCard = onDemand(
  async () => (await import("../../features/annotations/AnnotationCards")).DrawCard,
);
const MultiSelectCard = onDemand(
  async () => (await import("../../features/annotations/AnnotationCards")).MultiSelectCard,
);
const PingCard = onDemand(
  async () => (await import("../../features/annotations/AnnotationCards")).PingCard,
);
const RulerCard = onDemand(
  async () => (await import("../../features/annotations/AnnotationCards")).RulerCard,
);

/** Shows the active tool's settings. */
export function ToolCard() {
  const editor = mapEditor.value;
  switch (tool.value) {
    case "select":
      return null;
    case "gather":
      return <MultiSelectCard />;
    case "throw":
      return knockbackDraft.value ? null : (
        <Card title="Knock back" hint="Drag a token or an object to where it should fly." />
      );
    case "add":
      return <AddTokenCard />;
    case "build":
      return editor && <editor.BuildCard />;
    case "ground":
      return editor && <editor.GroundCard />;
    case "fog":
      return editor && <editor.FogCard />;
    case "ruler":
      return <RulerCard />;
    case "ping":
      return <PingCard />;
    case "pin":
      return (
        <Card title="Pin the page" hint="Click its hex. Only those who may read it see the pin." />
      );
    case "draw":
      return <DrawCard />;
  }
}
