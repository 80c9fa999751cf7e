import { useEffect } from "preact/hooks";
import { onDemand } from "../../ui/onDemand";
import { droppedPictures, handoutId, showsNotebook, watchNotebook } from "./notebook";

const NotebookDialog = onDemand(async () => (await import("./NotebookDialog")).NotebookDialog);
const HandoutDialog = onDemand(async () => (await import("./HandoutDialog")).HandoutDialog);
const PictureChoice = onDemand(async () => (await import("./PictureChoice")).PictureChoice);

export function NotebookDialogs() {
  useEffect(watchNotebook, []);
  const [picture] = droppedPictures.value;
  return (
    <>
      {showsNotebook.value && <NotebookDialog />}
      {handoutId.value && <HandoutDialog key={handoutId.value} id={handoutId.value} />}
      {picture && <PictureChoice key={picture} file={picture} />}
    </>
  );
}
