import { CircleUser, Image, Map as MapIcon, NotebookText } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { send } from "../../state/commands";
import { setViewpoint } from "../../state/connection";
import { actorId, inspected } from "../../state/focus";
import { rosterChoices } from "../../state/knownRoster";
import { titleOf, uploadPicture } from "../../state/notebookApi";
import { isGm } from "../../state/view";
import { Dialog } from "../../ui/controls";
import { onDemand } from "../../ui/onDemand";
import { showError } from "../../ui/toasts";
import { importMap } from "../map-import/importJob";
import { newDraft, pictureMarkup, saveDraft } from "./drafts";
import { droppedPictures, openPage } from "./notebook";
import "./notebook.css";

async function addHandout(file: File): Promise<void> {
  const title = titleOf(file);
  const id = newDraft({ title, folder: "", text: pictureMarkup(await uploadPicture(file), title) });
  await saveDraft(id);
  openPage(id);
}

async function addScene(file: File): Promise<void> {
  const added = await send({
    do: "add_scene",
    title: titleOf(file),
    picture: await uploadPicture(file),
  });
  if (added) void setViewpoint({ map: added.id });
}

const CropDialog = onDemand(async () => (await import("../portraits/CropDialog")).CropDialog);

/** Asks what a dropped picture is. */
export function PictureChoice({ file }: { file: File }) {
  const characters = rosterChoices.value;
  const inHand = inspected.value ?? actorId.value ?? "";
  const likely = characters.find(({ tokens }) => tokens.includes(inHand)) ?? characters[0];
  const [whose, setWhose] = useState(likely?.id ?? "");
  const [isBusy, setBusy] = useState(false);
  const [isCropping, setCropping] = useState(false);
  const url = useMemo(() => URL.createObjectURL(file), []);
  useEffect(() => () => URL.revokeObjectURL(url), []);
  const close = () => {
    droppedPictures.value = droppedPictures.value.filter((each) => each !== file);
  };
  const choose = (work: (file: File) => unknown) => () => {
    setBusy(true);
    Promise.resolve(work(file)).then(close, (error) => {
      setBusy(false);
      showError(error);
    });
  };
  if (isCropping) {
    const save = (portrait: string) =>
      send({ do: "save_character", target: whose, token: { portrait } });
    return <CropDialog picture={file} onCropped={save} onClose={close} />;
  }
  return (
    <Dialog title="What is this picture?" class="picture-choice" onClose={close}>
      <img src={url} alt={file.name} />
      <fieldset disabled={isBusy}>
        {isGm.value && (
          <>
            <button onClick={choose(importMap)}>
              <MapIcon /> A map <small>to fight on</small>
            </button>
            <button onClick={choose(addScene)}>
              <Image /> A scene <small>to talk in, with no map</small>
            </button>
          </>
        )}
        <button onClick={choose(addHandout)}>
          <NotebookText /> A handout{" "}
          <small>{isGm.value ? "to show when you like" : "in the Journal, for everyone"}</small>
        </button>
        {likely && (
          <div class="row">
            <button class="grow" onClick={() => setCropping(true)}>
              <CircleUser /> A portrait <small>of</small>
            </button>
            <select
              aria-label="Whose portrait"
              value={whose}
              onChange={(event) => setWhose(event.currentTarget.value)}
            >
              {characters.map(({ id, label }) => (
                <option key={id} value={id}>
                  {label}
                </option>
              ))}
            </select>
          </div>
        )}
      </fieldset>
    </Dialog>
  );
}
