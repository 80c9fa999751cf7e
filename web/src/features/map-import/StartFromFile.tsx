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
}

const characterFileMessage = ({ name }: File) =>
  `${name} is a character. Open a table, and drop the file there.`;

/**
 * The home page's button that makes a table from a map, a picture, a scenario or an exported table.
 */
export function StartFromFile({ hostKey, games, importTables }: Props) {
  async function start(files: File[]) {
    const of = await classifyFiles(files);
    const problems = [
      ...of("character").map(characterFileMessage),
      ...of("backup").map(backupFileMessage),
    ];
    if (problems.length) showError(problems.join(" "));
    // Tables go first, because a scenario leaves this page as soon as it is read.
    await importTables(of("table"));
    const maps = of("map", "unknown");
    if (maps.length) queueMapFiles({ key: hostKey, games }, maps);
  }
  useEffect(() => onDrop(start), [hostKey]);
  return (
    <>
      <FileButton accept={MAP_FILES} multiple onFiles={start}>
        <FolderOpen /> Or open a map or a scenario file
      </FileButton>
      <MapImport />
    </>
  );
}
