import type { Term } from "../wire";

/** Shows a list of labels and their values. */
export function Terms({ terms, class: kind = "" }: { terms: Term[]; class?: string }) {
  if (!terms.length) return null;
  return (
    <dl class={`terms ${kind}`}>
      {terms.map(({ label, value, more }, index) => (
        <div key={index} class={more && "columns"}>
          <dt>{label}</dt>
          {[value, ...(more ?? [])].map((each, column) => (
            <dd key={column}>{each}</dd>
          ))}
        </div>
      ))}
    </dl>
  );
}
