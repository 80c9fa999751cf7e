import { Eraser, Pencil, Type } from "lucide-preact";
import { askToConfirm } from "../../ui/confirm";
import { Chip } from "../../ui/controls";
import { send } from "../../state/commands";
import { isGm } from "../../state/view";
import { Card, ColourPicker, Switch } from "../editor/cardControls";
import { pingMovesViews } from "./pings";
import { chosenPrivacy, isRulerPrivate } from "./ruler";
import { selection } from "../editor/selection";
import { erasable, PEN_COLOURS, pen } from "./drawTool";

export function MultiSelectCard() {
  const names = selection.value.tokens.map(({ name }) => name).join(", ");
  return (
    <Card
      title="Select several"
      hint="Click tokens, or drag a box round them. Then drag one, and all of them move."
    >
      <p role="status">{names || "Nobody is selected."}</p>
    </Card>
  );
}

export function RulerCard() {
  const isShared = !isRulerPrivate.value;
  return (
    <Card title="Measure" hint="Drag, or click each waypoint and then the last one again.">
      {isGm.value && (
        <div class="chips">
          <Chip on={isShared} onClick={() => (chosenPrivacy.value = isShared)}>
            Players see it
          </Chip>
        </div>
      )}
    </Card>
  );
}

export function PingCard() {
  return (
    <Card
      title="Ping"
      hint="Click to point something out. With any tool, P pings under the pointer."
    >
      {isGm.value && (
        <div class="chips">
          <Chip
            on={pingMovesViews.value}
            onClick={() => (pingMovesViews.value = !pingMovesViews.value)}
          >
            Look here: move everyone's view
          </Chip>
        </div>
      )}
    </Card>
  );
}

const PEN_HINTS = {
  line: "Drag to draw. Ctrl+Z erases your last drawing.",
  label: "Type the text, then click where it goes.",
  eraser: "Click or drag over drawings.",
};

async function eraseAll(): Promise<void> {
  const title = isGm.value ? "Erase everyone's drawings?" : "Erase all your drawings?";
  if (
    await askToConfirm({ title, text: "Undo does not bring drawings back.", action: "Erase them" })
  )
    await send({ do: "erase", all: true });
}

export function DrawCard() {
  const now = pen.value;
  const change = (changes: Partial<typeof now>) => (pen.value = { ...now, ...changes });
  return (
    <Card title="Draw" hint={PEN_HINTS[now.mode]}>
      <Switch
        label="Pen"
        options={[
          { value: "line", label: "Line", icon: Pencil },
          { value: "label", label: "Label", icon: Type },
          { value: "eraser", label: "Eraser", icon: Eraser },
        ]}
        value={now.mode}
        onChange={(mode) => change({ mode })}
      />
      {now.mode === "label" && (
        <input
          aria-label="Text of the label"
          placeholder="Text of the label"
          maxLength={100}
          value={now.text}
          onInput={(event) => change({ text: event.currentTarget.value })}
        />
      )}
      {now.mode === "eraser" ? (
        <button disabled={!erasable.value.length} onClick={() => void eraseAll()}>
          {isGm.value ? "Erase all" : "Erase all of mine"}
        </button>
      ) : (
        <ColourPicker
          label="Colour"
          colours={PEN_COLOURS}
          value={now.colour}
          onChange={(colour) => change({ colour })}
        />
      )}
      {isGm.value && now.mode !== "eraser" && (
        <div class="chips">
          <Chip on={now.hidden} onClick={() => change({ hidden: !now.hidden })}>
            Only I see it
          </Chip>
        </div>
      )}
    </Card>
  );
}
