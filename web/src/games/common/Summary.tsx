import { Terms } from "../../ui/Terms";

interface Props<Key extends string> {
  sheet: Record<NoInfer<Key>, number>;
  characteristics: readonly Key[];
  /** The lines to list. False ones are skipped. */
  abilities: (string | false)[];
}

/** Shows a short form of a sheet, for the side panel. */
export function Summary<Key extends string>({ sheet, characteristics, abilities }: Props<Key>) {
  const terms = characteristics.map((key) => ({
    label: key.toUpperCase(),
    value: `${sheet[key]}`,
  }));
  return (
    <>
      <Terms terms={terms} class="characteristics" />
      <ul class="hint">
        {abilities.filter(Boolean).map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </>
  );
}
