import { Crop, ImagePlus } from "lucide-preact";
import { useState } from "preact/hooks";
import { FileButton, IconButton } from "../../ui/controls";
import { colourOf, ICONS } from "../../ui/looks";
import { onDemand } from "../../ui/onDemand";
import type { DraftToken } from "./drafts";

const CropDialog = onDemand(async () => (await import("../portraits/CropDialog")).CropDialog);

/** Edits a character's colour, emblem and portrait. */
export function LookFields(props: {
  token: DraftToken;
  change: (changes: Partial<DraftToken>) => void;
}) {
  const { token, change } = props;
  const [toCrop, setToCrop] = useState<File | string>();
  return (
    <>
      <input
        type="color"
        aria-label="Colour"
        value={colourOf(token)}
        onInput={(event) => change({ colour: event.currentTarget.value })}
      />
      <select
        aria-label="Emblem"
        value={token.portrait ? "portrait" : token.icon}
        onChange={({ currentTarget: { value } }) =>
          change({ icon: value, portrait: "", ...(!value && { colour: null }) })
        }
      >
        {token.portrait && <option value="portrait">portrait</option>}
        <option value="">from the name</option>
        {["initials", ...ICONS.keys()].map((icon) => (
          <option key={icon} value={icon}>
            {icon}
          </option>
        ))}
      </select>
      <FileButton accept="image/*" onFiles={([file]) => setToCrop(file)}>
        <ImagePlus /> Portrait
      </FileButton>
      {token.portrait && (
        <IconButton icon={Crop} label="Crop" onClick={() => setToCrop(token.portrait)} />
      )}
      {toCrop && (
        <CropDialog
          picture={toCrop}
          onCropped={(portrait) => change({ portrait })}
          onClose={() => setToCrop(undefined)}
        />
      )}
    </>
  );
}
