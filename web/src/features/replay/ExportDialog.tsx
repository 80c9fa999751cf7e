import { Copy, Download, Image } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { copyFrom, Dialog } from "../../ui/controls";
import { download } from "../../ui/download";
import { Fields, type Values } from "../../ui/Fields";
import { isGm, table } from "../../state/view";
import { storageKey } from "../../state/storageKey";
import { closeDialog } from "../../state/panels";
import type { Field, Transcript } from "../../wire";
import { type FaceImages, loadFaces } from "./faceImages";
import { keepPainted } from "./mapImage";
import { fetchAsSeat } from "./replay";

const SPECTATOR_SEAT = "spectators";

const field = (key: string, label: string, ...choices: [unknown, string][]): Field => ({
  key,
  label,
  value: choices.length ? choices[0]![0] : false,
  least: null,
  is_distance: false,
  choices: choices.map(([value, label]) => ({ value, label })),
});

/**
 * Returns the seats to export as. Spectators come first, so that by default no secret is exported.
 */
function readers(): [string | null, string][] {
  const players = Object.entries(table.value.seats).filter(([seat]) => seat !== SPECTATOR_SEAT);
  return [
    [SPECTATOR_SEAT, "Anyone watching"],
    ...players.map(([seat, { name }]): [string, string] => [seat, name]),
    [null, "The GM, secrets and all"],
  ];
}

function fieldsFor(): Field[] {
  const last = localStorage.getItem(storageKey("exported"));
  const sinceLast: [unknown, string][] = last ? [[last, "Since I last saved or copied it"]] : [];
  return [
    field("format", "Format", ["markdown", "Markdown"], ["bbcode", "BBCode, for a forum"]),
    field("since", "How much", [null, "The latest combat"], [0, "Everything"], ...sinceLast),
    ...(isGm.value ? [field("seat", "As known to", ...readers())] : []),
    field("sums", "With the dice and the sums"),
    { ...field("chat", "With the chat"), value: true },
    field("whispers", "With whispers"),
    { ...field("picture", "The picture's address, if uploaded"), value: "" },
  ];
}

export function ExportDialog() {
  const [fields] = useState(fieldsFor);
  const [values, setValues] = useState<Values>({
    seat: table.value.seat,
    ...Object.fromEntries(fields.map(({ key, value }) => [key, value])),
  });
  const [made, setMade] = useState<(Transcript & { faces: FaceImages }) | Error | null>(null);
  const [verdict, setVerdict] = useState("Copy the text");
  const text = useRef<HTMLTextAreaElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const asking = useRef(Promise.resolve());
  const name = table.value.title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "fight";
  const isMarkdown = values.format === "markdown";

  useEffect(() => {
    let isWanted = true;
    const { seat, ...query } = values;
    const picture = String(values.picture).trim() || (isMarkdown ? `${name}.png` : "");
    setMade(null);
    setVerdict("Copy the text");
    // Send one request at a time, and skip outdated ones, because the server limits each seat.
    asking.current = asking.current.then(async () => {
      if (!isWanted) return;
      const answer = await fetchAsSeat<Transcript>(seat as string | null, "log", {
        ...query,
        picture,
      })
        .then(async (log) => ({ ...log, faces: await loadFaces(Object.values(log.state.tokens)) }))
        .catch((error: Error) => error);
      if (isWanted) setMade(answer);
    });
    return () => {
      isWanted = false;
    };
  }, [values]);

  const ready = made instanceof Error ? null : made;
  useLayoutEffect(
    () => (ready ? keepPainted(canvas.current!, ready.state, ready.faces) : undefined),
    [ready],
  );
  const noteExport = () => localStorage.setItem(storageKey("exported"), String(ready!.seq));
  function saveText() {
    noteExport();
    download(`${name}.${isMarkdown ? "md" : "txt"}`, new Blob([ready!.text]));
  }
  const savePicture = () => canvas.current!.toBlob((png) => download(`${name}.png`, png!));

  return (
    <Dialog title="Post or save the log" class="export" onClose={closeDialog}>
      <div class="halves">
        <div>
          <Fields
            fields={fields}
            values={values}
            onChange={(key, value) => setValues({ ...values, [key]: value })}
          />
          <canvas ref={canvas} role="img" aria-label="The picture of the map" />
          <div class="row">
            <small class="grow">
              {isMarkdown
                ? "Keep it in the same folder as the text."
                : "Attach it to your post, or upload it and give its address above."}
            </small>
            <button disabled={!ready} onClick={savePicture}>
              <Image /> Save the picture
            </button>
          </div>
        </div>
        <div>
          <textarea
            ref={text}
            readOnly
            aria-label="The text"
            placeholder={made ? "" : "Reading the log…"}
            value={ready?.text ?? ""}
          />
          {made instanceof Error && <p class="problem">{made.message}</p>}
          <div class="row ends">
            <button disabled={!ready} onClick={saveText}>
              <Download /> Save the text
            </button>
            <button
              class="primary"
              disabled={!ready}
              onClick={() => {
                noteExport();
                void copyFrom(text.current!).then(setVerdict);
              }}
            >
              <Copy /> {verdict}
            </button>
          </div>
        </div>
      </div>
    </Dialog>
  );
}
