/** A list that adds whatever is chosen from it. */
export function Adder(props: {
  label: string;
  /** What it shows, if not its label. */
  prompt?: string;
  choices: (readonly [string, string])[];
  onAdd: (value: string) => void;
}) {
  const { label, prompt = `${label}…`, choices, onAdd } = props;
  if (!choices.length) return null;
  return (
    <select
      aria-label={label}
      value=""
      onChange={({ currentTarget }) => {
        onAdd(currentTarget.value);
        currentTarget.value = "";
      }}
    >
      <option value="">{prompt}</option>
      {choices.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}
