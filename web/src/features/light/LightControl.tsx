import { Moon, Sun, Sunset } from "lucide-preact";
import { send } from "../../state/commands";
import { table } from "../../state/view";
import type { MapView } from "../../wire";

const LIGHTS = {
  day: { icon: Sun, label: "Day" },
  dim: { icon: Sunset, label: "Dim" },
  dark: { icon: Moon, label: "Dark" },
};

/**
 * Sets the map's light. It is a list, since stepping from dark to dim through day would show the
 * players everybody.
 */
export function LightControl() {
  const { light } = table.value.map;
  const { icon: Icon, label } = LIGHTS[light];
  return (
    <label class="button light-control" title={`Light: ${label}`}>
      <Icon />
      <select
        aria-label="Light"
        value={light}
        onChange={({ currentTarget }) => {
          const chosen = currentTarget.value as MapView["light"];
          currentTarget.value = light; // until the server agrees
          void send({ do: "light", light: chosen });
        }}
      >
        {Object.entries(LIGHTS).map(([value, each]) => (
          <option key={value} value={value}>
            {each.label}
          </option>
        ))}
      </select>
    </label>
  );
}
