/** The characters that this seat may edit, and bringing more in from files. */
import { signal } from "@preact/signals";
import { game } from "../../games";
import { callApi, linkTo, type NewKey } from "../../state/api";
import { backupFileMessage, onDrop, classifyFiles, isPicture } from "../map-import/files";
import { droppedPictures } from "../notebook/notebook";
import { importJob, importMap } from "../map-import/importJob";
import { oneAtATime } from "../../ui/doubleClicks";
import { download } from "../../ui/download";
import { showError } from "../../ui/toasts";
import { send } from "../../state/commands";
import { isGm, table } from "../../state/view";
import { seatKey } from "../../state/connection";
import { inspected } from "../../state/focus";
import type { ConversionOffer, ImportReport, UpdateOffer } from "../../wire";
import { withCharacter } from "../../state/knownRoster";

export const showsRoster = signal(false);
/** The roster's id for the sheet that is open in the editor. */
export const openSheet = signal<string | null>(null);
/** The token or character whose sheet is beside the map. */
export const shownSheet = signal<string | null>(null);

export const characterOf = (tokenId: string) =>
  Object.entries(table.value.roster).find(([, { tokens }]) => tokens.includes(tokenId))?.[0];

/** Opens a token's sheet. With no layout for play, that is its editor, or else the inspector. */
export function openSheetOf(tokenId: string): void {
  if (game.value.hasPlaySheet) {
    shownSheet.value = tokenId;
    return;
  }
  openSheet.value = characterOf(tokenId) ?? null;
  if (!openSheet.value) inspected.value = tokenId;
}

/** Opens the sheet of a character in the roster. */
export function openCharacter(id: string): void {
  withCharacter(id, () => {
    if (game.value.hasPlaySheet) {
      shownSheet.value = id;
      showsRoster.value = false;
    } else openSheet.value = id;
  });
}

export const createFrom = oneAtATime(async (name: string, token: object) => {
  const made = await send({ do: "save_character", token: { ...token, name } });
  openSheet.value = made?.id ?? null;
});

export interface CharacterImport {
  file: File;
  /** The character that the file replaces. */
  over?: string;
  /** What would change, while a character of another edition waits for an answer. */
  offer?: ConversionOffer;
  /** The characters of its name, while it waits to be told whether it updates one. */
  update?: UpdateOffer;
  /** The link to the table that was made for it. */
  newTable?: string;
  report?: ImportReport;
  problem?: string;
}

export const imports = signal<CharacterImport[]>([]);

/** Imports character files. With `over`, the file replaces that character. */
export async function importFiles(files: File[], over?: string): Promise<void> {
  imports.value = [...imports.value, ...files.map((file) => ({ file, over }))];
  for (const file of files) await sendFile({ file, over }, { ask: "1", match: "1" });
}

function showOutcome(outcome: CharacterImport): void {
  imports.value = imports.value.map((each) => (each.file === outcome.file ? outcome : each));
}

async function sendFile({ file, over }: CharacterImport, query: Record<string, string>) {
  const route = `characters?${new URLSearchParams(over ? { ...query, over } : query)}`;
  type Answer = ImportReport | ConversionOffer | UpdateOffer;
  const outcome = await callApi<Answer>(seatKey.value, route, file).then(
    (answer) => {
      if ("matches" in answer) return { update: answer };
      return "changes" in answer ? { offer: answer } : { report: answer };
    },
    (error: Error) => ({ problem: error.message }),
  );
  showOutcome({ file, over, ...outcome });
}

/** Imports a file that matched a character: over that one, or else beside it. */
export function importMatched(file: File, over?: string): Promise<void> {
  showOutcome({ file, over });
  return sendFile({ file, over }, { ask: "1" });
}

export function convertAndImport({ file, over }: CharacterImport): Promise<void> {
  showOutcome({ file, over });
  return sendFile({ file, over }, {});
}

/** Makes a table of the file's own edition, with its character on the map. */
export async function makeTableFor({ file, offer }: CharacterImport): Promise<void> {
  showOutcome({ file });
  const outcome = await callApi<NewKey>(seatKey.value, "tables/for-character", file).then(
    ({ key }) => ({ offer, newTable: linkTo(key) }),
    (error: Error) => ({ problem: error.message }),
  );
  showOutcome({ file, ...outcome });
}

const tableFileMessage = ({ name }: File) =>
  `${name} is not a character or a map. If it is an exported table, the host can drop it on the home page.`;

export const listenForDrops = () =>
  onDrop(async (files) => {
    const of = await classifyFiles(files);
    const maps = of("map");
    const characters = of("character", "unknown");
    const problems = [...of("table").map(tableFileMessage), ...of("backup").map(backupFileMessage)];
    if (problems.length) showError(problems.join(" "));
    if (characters.length) void importFiles(characters);
    // A picture that comes with a map's file, or while one is being imported, is a map's.
    if (maps.every(isPicture) && !importJob.value?.preview)
      droppedPictures.value = [...droppedPictures.value, ...maps];
    else if (maps.length && isGm.value) importMap(...maps);
    else if (maps.length) showError("That is not a character, and only the GM can bring a map.");
  });

export function exportCharacter(id: string, name: string): void {
  callApi<object>(seatKey.value, `character?id=${encodeURIComponent(id)}`).then(
    (character) => download(`${name}.json`, new Blob([JSON.stringify(character, null, 2)])),
    showError,
  );
}
