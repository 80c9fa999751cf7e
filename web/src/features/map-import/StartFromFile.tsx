import { FolderOpen } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { FileButton } from "../../ui/controls";
import { showError } from "../../ui/toasts";
import { backupFileMessage, onDrop, classifyFiles } from "./files";
import { queueMapFiles, MAP_FILES } from "./importJob";
import { MapImport } from "./MapImport";

interface Props {
  hostKey: string;
  games: Record<string, string>;
  importTables: (files: File[]) => Promise<void>;
  importCharacters: (files: File[], mayLeave: boolean) => Promise<void>;
}

/**
 * The home page's button that makes a table from a file: a map, a character or an export.
 */
export function StartFromFile({ hostKey, games, importTables, importCharacters }: Props) {
  async function start(files: File[]) {
    const of = await classifyFiles(files);
    const problems = of("backup").map(backupFileMessage);
    if (problems.length) showError(problems.join(" "));
    // Tables go first, because a scenario leaves this page as soon as it is read.
    await importTables(of("table"));
    await importCharacters(of("character"), files.length === of("character").length);
    const maps = of("map", "unknown");
    if (maps.length) queueMapFiles({ key: hostKey, games }, maps);
  }
  useEffect(() => onDrop(start), [hostKey]);
  return (
    <>
      <FileButton accept={`${MAP_FILES},.hdc`} multiple onFiles={start}>
        <FolderOpen /> Open a map or a scenario file
      </FileButton>
      <MapImport />
    </>
  );
}
