import type { Term } from "../wire";

/** Shows a list of labels and their values. */
export function Terms({ terms, class: kind = "" }: { terms: Term[]; class?: string }) {
  if (!terms.length) return null;
  return (
    <dl class={`terms ${kind}`}>
      {terms.map(({ label, value }, index) => (
        <div key={index}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
