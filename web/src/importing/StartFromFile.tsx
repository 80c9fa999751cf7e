import { FolderOpen } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { FileButton } from "../parts/controls";
import { onDrop } from "./files";
import { bring, MAP_FILES } from "./importing";
import { MapImport } from "./MapImport";

/** For the home page: a new table from a battle map, a picture or a scenario. */
export function StartFromFile(props: { hostKey: string; games: Record<string, string> }) {
  const start = (files: File[]) => bring({ key: props.hostKey, games: props.games }, files);
  useEffect(() => onDrop(start), [props.hostKey]);
  return (
    <>
      <FileButton accept={MAP_FILES} multiple onFiles={start}>
        <FolderOpen /> Or open a map or a scenario file
      </FileButton>
      <MapImport />
    </>
  );
}
