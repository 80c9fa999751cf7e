import { useEffect, useState } from "preact/hooks";

export function QrCode({ text, label }: { text: string; label: string }) {
  // The encoder is fetched when it is needed, since only a GM ever needs it.
  const [encoder, setEncoder] = useState<typeof import("uqr") | null>(null);
  useEffect(() => void import("uqr").then(setEncoder, () => null), []);
  if (!encoder) return <div class="qr" />;
  const { data, size } = encoder.encode(text, { border: 4 });
  const squares = data.flatMap((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" role="img" aria-label={label} viewBox={`0 0 ${size} ${size}`}>
      <path d={squares.join("")} />
    </svg>
  );
}
