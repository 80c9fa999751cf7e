import { computed, signal } from "@preact/signals";
import { isGm, table } from "../../state/view";
import { Emblem } from "../../ui/Emblem";
import { rosterChoices } from "../../state/knownRoster";

const chosenId = signal("");

/** Those whom this seat may speak as: its tokens, and then its characters that have none here. */
const speakers = computed(() => {
  const { tokens, seat, backstage } = table.value;
  // The players' map is not in view while the GM prepares another.
  if (backstage) return [];
  const present = Object.values(tokens)
    .filter(({ owner }) => isGm.value || owner === seat)
    .map((token) => ({
      ...token,
      label: token.name + (token.hidden ? " (hidden: “A voice”)" : ""),
    }));
  return [...present, ...rosterChoices.value.filter(({ tokens }) => !tokens.length)];
});

export const speaker = computed(() => speakers.value.find(({ id }) => id === chosenId.value));

/** Chooses the character whom chat is said as. */
export function SpeakerSelect() {
  if (!speakers.value.length) return null;
  const look = speaker.value ?? { name: "", icon: "user", colour: "#9ba6b6" };
  return (
    <label class="speaker-select" title={`Speaking as ${speaker.value?.name ?? "yourself"}`}>
      <Emblem of={look} />
      <select
        aria-label="Speak as"
        value={speaker.value?.id ?? ""}
        onChange={(event) => (chosenId.value = event.currentTarget.value)}
      >
        <option value="">Yourself</option>
        {speakers.value.map(({ id, label }) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}
